#[derive(Clone, Copy, Default)]
pub struct Config {
    pub retries: u8,
    pub verbose: bool,
    pub port: u16,
}

pub fn quiet(config: Config) -> Config {
    Config {
        retries: config.retries.min(3),
        ..Default::default()
    }
}
