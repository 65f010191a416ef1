use proptest::prelude::*;

use super::fit::Load;
use super::*;
use crate::advice::checks::only_adds_reducers;
use crate::advice::likely::{Evidence, Range};
use crate::advice::{DEFAULT_TARGET, Goal, Likely};
use crate::base::testing::seeded;
use crate::base::{Engine, Release};
use crate::estimate::{reducers, shrunk};
use crate::settings::{Settings, Tuning};

fn loads() -> impl Strategy<Value = Vec<Load>> {
    let load =
        (3.0..13.0_f64, -3.0..2.0_f64, 1.0..4.0_f64, any::<bool>()).prop_map(|(believed, error, spread, adapts)| {
            let real = 10_f64.powf(believed + error);
            let bytes = Range { low: (real / spread) as i64, mid: real as i64, high: (real * spread) as i64 };
            let likely = Likely::of_size(bytes, Evidence::RowCounts);
            Load {
                stage: 0,
                believed: Some(10_f64.powf(believed) as i64),
                likely: Some(likely),
                designed: None,
                is_tied: false,
                is_mergeable: adapts,
                is_blind: false,
            }
        });
    prop::collection::vec(load, 1..4)
}

fn tunings() -> impl Strategy<Value = Tuning> {
    let stock = Tuning::read(&Settings::new(Release::V3_1.into(), [])).unwrap();
    let engines = prop::sample::select(vec![Engine::MapReduce, Engine::Tez, Engine::Spark]);
    let factors = (prop::sample::select(vec![0.01, 0.25, 1.0]), prop::sample::select(vec![0.5, 1.0, 2.0, 3.0]));
    (engines, any::<bool>(), 1_000_000..2_000_000_000_i64, 1..3000, -200..50_i32, factors).prop_map(
        move |(engine, auto_parallelism, bytes_per_reducer, max_reducers, fixed, (min_factor, max_factor))| Tuning {
            min_factor,
            max_factor,
            engine,
            auto_parallelism,
            bytes_per_reducer,
            max_reducers,
            fixed_reducers: fixed.max(-1),
            ..stock
        },
    )
}

fn goals() -> impl Strategy<Value = Goal> {
    (prop::option::of(1..4000), any::<(bool, bool)>()).prop_map(|(slots, (is_for_table, is_cap_chosen))| Goal {
        target: DEFAULT_TARGET,
        slots,
        is_for_table,
        is_cap_chosen,
    })
}

proptest! {
    #![proptest_config(seeded(512))]

    #[test]
    fn every_candidate_keeps_the_rules_on_values(loads in loads(), tuning in tunings(), goal in goals()) {
        for it in ranked(&loads, &tuning, goal) {
            prop_assert!(tuning.fixed_reducers <= 0 && it.fixed_reducers == tuning.fixed_reducers);
            prop_assert!(it.auto_parallelism || !tuning.auto_parallelism);
            prop_assert!(it.max_reducers >= tuning.max_reducers);
            prop_assert!(!goal.is_cap_chosen || it.max_reducers <= tuning.max_reducers.max(goal.slots.unwrap_or(0)));
            if it.engine == Engine::Tez {
                prop_assert!(it.bytes_per_reducer <= goal.target.max(tuning.bytes_per_reducer));
                prop_assert!(!it.auto_parallelism || it.max_factor >= 1.0 && it.bytes_per_reducer <= goal.target);
                prop_assert!(!goal.is_for_table || it.max_factor <= 4.0);
            }
            for change in changes(&tuning, &it).iter().filter(|it| it.key.ends_with("factor")) {
                prop_assert!(change.value.replace('.', "").trim_matches('0').len() <= 2, "{}", change.value);
            }
        }
    }

    #[test]
    fn no_candidate_starves_a_shuffle_today(loads in loads(), tuning in tunings(), goal in goals()) {
        let is_starved = |load: &Load, tuning| load.outcome(tuning, goal).unwrap().fit == Some(Fit::TooFew);
        for it in &ranked(&loads, &tuning, goal) {
            prop_assert!(loads.iter().all(|load| !is_starved(load, it) || is_starved(load, &tuning)));
        }
    }

    /// The claim that spares most changes from being planned in every future.
    #[test]
    fn what_only_adds_reducers_starves_no_shuffle_of_any_size(
        (loads, tuning, goal) in (loads(), tunings(), goals()),
        sizes in prop::collection::vec((3.0..14.0_f64, 3.0..14.0_f64), 8),
    ) {
        for it in ranked(&loads, &tuning, goal).iter().filter(|it| only_adds_reducers(&tuning, it, goal)) {
            for (believed, real) in sizes.iter().map(|&(a, b)| (10_f64.powf(a) as i64, 10_f64.powf(b) as i64)) {
                let each = |tuning: &Tuning| {
                    let planned = reducers(Some(believed), tuning).unwrap();
                    [planned.start, shrunk(planned, real, tuning)].map(|count| real / i64::from(count))
                };
                for (was, is) in each(&tuning).into_iter().zip(each(it)) {
                    prop_assert!(is <= was.max(2 * goal.target));
                }
            }
        }
    }
}
