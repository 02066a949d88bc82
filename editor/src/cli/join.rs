use crate::play::net::Link;
use crate::play::net::protocol::Hello;
use anyhow::Result;

/// Join a playtest that someone hosts
#[derive(clap::Args)]
pub struct Args {
    /// The link that the host sent
    url: String,
    /// Play in this terminal instead of a window
    #[arg(long)]
    terminal: bool,
    /// What the others see you as
    #[arg(long, default_value = "", hide_default_value = true)]
    name: String,
    /// Watch without taking a seat
    #[arg(long)]
    watch: bool,
}

impl Args {
    #[cfg_attr(not(any(feature = "gui", feature = "terminal")), expect(unused_variables))]
    pub fn run(self) -> Result<()> {
        let (link, hello) = (self.url.parse::<Link>()?, Hello { watch: self.watch, ..Hello::new(&self.name) });
        if self.terminal {
            cfg_select! {
                feature = "terminal" => crate::play::terminal::join(link, hello, super::window::bindings()),
                _ => super::window::lacks("terminal"),
            }
        } else {
            cfg_select! {
                feature = "gui" => crate::ui::join(link, hello),
                _ => super::window::lacks("gui"),
            }
        }
    }
}
