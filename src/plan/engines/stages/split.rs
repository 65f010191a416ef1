//! On Spark a stage feeds one shuffle, so reducers that feed several run once for each (`SplitSparkWorkResolver`).

use super::cut::Vertex;
use super::stage::Work;

pub fn repeat_reducers(vertices: &mut Vec<Vertex>) {
    for at in 0..vertices.len() {
        let Some(senders) = vertices[at].stage.reduce().map(|it| it.senders.clone()) else { continue };
        while let Some(&last) = vertices[at].reducers.last().filter(|&&it| it != vertices[at].reducers[0]) {
            let copy = vertices.len();
            vertices[at].reducers.retain(|&it| it != last);
            vertices.push(Vertex { reducers: vec![last], ..vertices[at].clone() });
            senders.iter().for_each(|&sender| vertices[sender].reducers.push(copy));
            let fed = &mut vertices[last].stage;
            let theirs = if let Work::Reduce(reduce) = &mut fed.work { &mut reduce.senders[..] } else { &mut [] };
            fed.inputs.iter_mut().chain(theirs).filter(|it| **it == at).for_each(|it| *it = copy);
        }
    }
}
