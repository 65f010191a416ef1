//! What holds in every plan that Hive prints, and so shows a paste to be whole.

use std::collections::{HashMap, HashSet};

use super::Problem;
use super::jobs::in_order;
use super::plan::{Carries, Edge, Explained, Role, Vertex};
use super::problems::{cut_off, damaged};

pub fn whole(plan: &Explained, last_line: usize) -> Result<(), Problem> {
    let positions: HashMap<&str, usize> = plan.vertices.iter().map(|it| it.name.as_str()).zip(0..).collect();
    if positions.len() < plan.vertices.len() {
        return Err(damaged(last_line, "it describes a vertex twice"));
    }
    let mut inputs = vec![Vec::new(); plan.vertices.len()];
    for edge in &plan.edges {
        let find = |name: &String| {
            positions.get(name.as_str()).copied().ok_or_else(|| cut_off(last_line, &format!("before {name}")))
        };
        inputs[find(&edge.to)?].push(find(&edge.from)?);
    }
    in_order(&inputs).ok_or_else(|| damaged(last_line, "its edges make a circle"))?;

    let ends = |test: fn(&Edge) -> Option<&String>| plan.edges.iter().filter_map(test).collect::<HashSet<_>>();
    let shuffled = ends(|edge| matches!(edge.carries, Carries::Shuffle { .. }).then_some(&edge.to));
    let shuffling = ends(|edge| matches!(edge.carries, Carries::Shuffle { .. }).then_some(&edge.from));
    let sending = ends(|edge| (edge.carries != Carries::Files).then_some(&edge.from));
    let unions = ends(|edge| (edge.carries == Carries::Member).then_some(&edge.to));
    let members = plan.edges.iter().filter(|edge| edge.carries == Carries::Member && shuffling.contains(&edge.to));
    let shuffling_members: HashSet<&String> = members.map(|edge| &edge.from).collect();
    let fault = |vertex: &Vertex| {
        let Vertex { name, sinks, .. } = vertex;
        let targets: Vec<&String> = sinks.iter().filter_map(|sink| sink.target.as_ref()).collect();
        Some(match vertex.role {
            Role::Union if unions.contains(name) => return None,
            Role::Union => "has no members",
            Role::Map if vertex.scans.is_empty() => "reads nothing",
            Role::Reduce if !vertex.scans.is_empty() => "reads a table",
            _ if targets.iter().collect::<HashSet<_>>().len() < targets.len() => "sends rows twice",
            Role::Reduce if !shuffled.contains(name) => "gets no rows",
            _ if sinks.is_empty() && (shuffling.contains(name) || shuffling_members.contains(name)) => "sends no rows",
            _ if !sinks.is_empty() && !sending.contains(name) => "sends rows that nothing gets",
            // The one vertex of an ANALYZE only counts its rows.
            _ if sinks.is_empty()
                && !vertex.builds_hash_table
                && !vertex.has_other_output
                && plan.vertices.len() > 1 =>
            {
                "has no output"
            }
            _ => return None,
        })
    };
    match plan.vertices.iter().find_map(|vertex| Some((vertex, fault(vertex)?))) {
        Some((vertex, fault)) => Err(damaged(last_line, &format!("{} {fault}", vertex.name))),
        None => Ok(()),
    }
}
