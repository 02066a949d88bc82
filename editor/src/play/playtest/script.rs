//! An input script: one step a line, `TICKS KEYS`, with `|` between seats.

use tankyard_runtime::{Input, Inputs, MAX_SEATS, ParseError};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Script {
    steps: Vec<(u32, Inputs)>,
    /// How many seats the widest line names.
    pub seats: usize,
}

impl Script {
    /// The longest script file, in bytes.
    pub const MAX_BYTES: usize = 64 << 20;

    pub fn parse(text: &str) -> Result<Self, ParseError> {
        let mut script = Self::default();
        for line in text.split(['\n', '\r']) {
            let fault =
                |word: &str, why: String| ParseError::at(text, word.as_ptr().addr() - text.as_ptr().addr(), why);
            let step = line.split('#').next().unwrap_or_default().trim();
            if step.is_empty() {
                continue;
            }
            let (count, keys) = step.split_at(step.find(|c: char| is_gap(c) || c == '|').unwrap_or(step.len()));
            let ticks = count.parse().map_err(|_| {
                fault(count, format!("a step starts with a number of ticks, as in `60 right`, not {count:?}"))
            })?;
            let mut inputs = Inputs::default();
            for (seat, keys) in keys.split('|').enumerate() {
                let input =
                    inputs.get_mut(seat).ok_or_else(|| fault(keys, format!("there are only {MAX_SEATS} seats")))?;
                for key in keys.split(is_gap).filter(|key| !key.is_empty() && !key.eq_ignore_ascii_case("idle")) {
                    let button = Input::BUTTONS.iter().find(|(_, name)| name.eq_ignore_ascii_case(key));
                    let unknown = || {
                        fault(key, format!("unknown key {key:?}: the keys are up, down, left, right, fire and idle"))
                    };
                    *input = *input | button.ok_or_else(unknown)?.0;
                }
                script.seats = script.seats.max(seat + 1);
            }
            script.steps.push((ticks, inputs));
        }
        Ok(script)
    }

    /// How many ticks it lasts.
    pub fn ticks(&self) -> u32 {
        self.steps.iter().fold(0, |sum, &(ticks, _)| sum.saturating_add(ticks))
    }

    /// The inputs of each tick. Past the end every seat is idle.
    pub fn inputs(&self) -> impl Iterator<Item = Inputs> {
        let steps = self.steps.iter().flat_map(|&(ticks, inputs)| std::iter::repeat_n(inputs, ticks as usize));
        steps.chain(std::iter::repeat(Inputs::default()))
    }
}

fn is_gap(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '+')
}
