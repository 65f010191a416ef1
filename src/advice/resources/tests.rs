use proptest::prelude::*;

use super::memory::{Needs, changes};
use crate::base::testing::seeded;
use crate::base::{Engine, Release};
use crate::settings::memory::*;
use crate::settings::{Origin, Settings};

fn megabytes() -> impl Strategy<Value = Option<i64>> {
    prop::option::of(prop_oneof![(1..24_i64).prop_map(|it| it * 512), 256..40_000_i64])
}

fn settings(drawn: Vec<Option<i64>>) -> Settings {
    let sizes = [YARN_LEAST, YARN_MOST, TEZ_TASK.size, TEZ_MASTER.size, MAPPER.size, REDUCER.size];
    let buffers = ["tez.runtime.io.sort.mb", "mapreduce.task.io.sort.mb", UNSORTED_BUFFER];
    let options = [TEZ_TASK.options, TEZ_MASTER.options, MAPPER.options, REDUCER.options];

    let mut settings = Settings::new(Release::V3_1.into(), []);
    for (key, size) in [&sizes[..], &buffers, &options, &[MAP_JOIN_BYTES]].concat().into_iter().zip(drawn) {
        let text = |size: i64| match key {
            MAP_JOIN_BYTES => (size << 18).to_string(),
            _ if options.contains(&key) => format!("-server -Xmx{size}m -Dkept=1"),
            _ if buffers.contains(&key) => (size / 4).to_string(),
            _ => size.to_string(),
        };
        size.iter().for_each(|&size| settings.set_by_flag(key, &text(size), "--hiveconf").unwrap());
    }
    settings
}

proptest! {
    #![proptest_config(seeded(2048))]

    #[test]
    fn memory_settles_within_every_limit(
        drawn in prop::collection::vec(megabytes(), 14),
        engine in prop::sample::select(vec![Engine::Tez, Engine::MapReduce]),
        (sorts, hash_tables, files) in (any::<bool>(), 0..5000_i64, 0..400_000_i64),
    ) {
        let needs = Needs { is_large: true, hash_tables, sorts, has_unknown_joins: true, files, was_killed: false };
        let before = settings(drawn);
        let mut after = before.clone();
        for _ in 0..2 {
            changes(&after, engine, &needs).iter().for_each(|it| after.set(it.key, &it.value, Origin::Advised).unwrap());
        }
        prop_assert_eq!(changes(&after, engine, &needs), []);

        let most = before.chosen::<i64>(YARN_MOST).unwrap_or(i64::MAX);
        let least = before.chosen::<i64>(YARN_LEAST).unwrap_or(0).min(most);
        for (old, new) in Container::all(engine, &before).into_iter().zip(Container::all(engine, &after)) {
            let Some(size) = new.chosen_size(&after) else { continue };
            let heap = new.heap(size, &after);
            prop_assert!((least..=most).contains(&size) && size >= old.chosen_size(&before).unwrap_or(0).min(most));
            prop_assert!(heap as f64 <= size as f64 * LARGEST_HEAP_SHARE);
            prop_assert_eq!(before.raw(new.options).is_some_and(|it| it.value.contains("-Dkept")), after.raw(new.options).is_some_and(|it| it.value.contains("-Dkept")));
            let Some(sort) = new.sort_buffer.and_then(|key| after.value::<i64>(key)) else { continue };
            let [unsorted, join] = [UNSORTED_BUFFER, MAP_JOIN_BYTES].map(|key| after.value::<i64>(key).filter(|_| engine == Engine::Tez).unwrap_or(0));
            prop_assert!(sort <= (heap * 2 / 3).min(2047) && unsorted <= heap * 2 / 3 && join >> 20 <= size / 3);
        }
    }
}
