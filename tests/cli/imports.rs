//! The planner's folders import each other in one direction.

use std::fs;
use std::path::Path;

use walkdir::WalkDir;

/// Each may use only those before it.
const ORDER: [&str; 7] = ["expr", "conditions", "reads", "logical", "bind", "operators", "engines"];

#[test]
fn no_folder_of_the_planner_uses_a_later_one() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/plan");
    let folders = fs::read_dir(&root).unwrap().map(|it| it.unwrap().path()).filter(|it| it.is_dir());
    assert_eq!(folders.count(), ORDER.len(), "a new folder needs its place in the order");
    for (at, folder) in ORDER.iter().enumerate() {
        for file in WalkDir::new(root.join(folder)).into_iter().map(Result::unwrap).filter(|it| it.path().is_file()) {
            let text = fs::read_to_string(file.path()).unwrap();
            for later in &ORDER[at + 1..] {
                assert!(!text.contains(&format!("plan::{later}")), "{} uses {later}", file.path().display());
            }
        }
    }
}
