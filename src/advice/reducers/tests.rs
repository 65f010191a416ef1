use proptest::prelude::*;

use super::fit::Load;
use super::*;
use crate::advice::likely::{Evidence, Likely, Range};
use crate::advice::{DEFAULT_TARGET, Goal};
use crate::base::testing::seeded;
use crate::base::{Engine, Release};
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
                adapts,
            }
        });
    prop::collection::vec(load, 1..4)
}

fn tunings() -> impl Strategy<Value = Tuning> {
    let stock = Tuning::read(&Settings::new(Release::V3_1.into(), [])).unwrap();
    let engines = prop::sample::select(vec![Engine::MapReduce, Engine::Tez, Engine::Spark]);
    (engines, any::<bool>(), 1_000_000..2_000_000_000_i64, 1..3000, -200..50_i32).prop_map(
        move |(engine, auto_parallelism, bytes_per_reducer, max_reducers, fixed)| Tuning {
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
    #![proptest_config(seeded(1024))]

    #[test]
    fn advice_read_back_from_its_text_asks_for_nothing_more(loads in loads(), tuning in tunings(), goal in goals()) {
        let advised = search::best(&loads, &tuning, goal);
        let mut settings = Settings::new(Release::V3_1.into(), []);
        for key in keys(Engine::Tez).iter().chain(&[key::ENGINE]) {
            settings.set_by_flag(key, &advised.text(key).unwrap(), "--hiveconf").unwrap();
        }
        let applied = Tuning::read(&settings).unwrap();
        let goal = Goal { is_cap_chosen: goal.is_cap_chosen || advised != tuning, ..goal };
        prop_assert_eq!(search::best(&loads, &applied, goal), applied);
    }

    #[test]
    fn no_fine_shuffle_leaves_the_band(loads in loads(), tuning in tunings(), goal in goals()) {
        let advised = search::best(&loads, &tuning, goal);
        for load in loads.iter().filter(|load| load.cost(&tuning, goal) == Some(0.0)) {
            prop_assert_eq!(load.cost(&advised, goal), Some(0.0));
        }
    }

    #[test]
    fn a_chosen_cap_rises_only_within_the_slots(loads in loads(), tuning in tunings(), goal in goals()) {
        let advised = search::best(&loads, &tuning, Goal { is_cap_chosen: true, ..goal });
        prop_assert!(advised.max_reducers <= tuning.max_reducers.max(goal.slots.unwrap_or(0)));
    }

    #[test]
    fn advice_for_a_table_stays_within_safe_bounds(loads in loads(), tuning in tunings(), goal in goals()) {
        let table = [Load { adapts: true, ..loads[0].clone() }];
        let advised = search::best(&table, &tuning, Goal { is_for_table: true, ..goal });
        prop_assert!(advised.fixed_reducers == tuning.fixed_reducers || advised.fixed_reducers == -1);
        prop_assert!((1.0..=4.0).contains(&advised.max_factor));
        let most = DEFAULT_TARGET * if tuning.engine == Engine::Spark { 2 } else { 1 };
        prop_assert!(advised.bytes_per_reducer == tuning.bytes_per_reducer || (DEFAULT_TARGET / 16..=most).contains(&advised.bytes_per_reducer));
    }
}
