use proptest::test_runner::{Config, RngSeed};

/// The same cases in every run, unless `PROPTEST_CASES` or `PROPTEST_RNG_SEED` asks for others.
pub fn seeded(cases: u32) -> Config {
    let set = Config::default();
    Config {
        cases: if std::env::var_os("PROPTEST_CASES").is_some() { set.cases } else { cases },
        rng_seed: if set.rng_seed == RngSeed::Random { RngSeed::Fixed(1) } else { set.rng_seed },
        failure_persistence: None,
        ..set
    }
}
