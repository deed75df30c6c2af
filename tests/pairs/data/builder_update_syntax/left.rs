#[derive(Clone, Copy, Default)]
pub struct Config {
    pub retries: u8,
    pub verbose: bool,
    pub port: u16,
}

pub fn quiet(mut config: Config) -> Config {
    config.verbose = false;
    config.retries = config.retries.min(3);
    config
}
