//! Who sits where, and whose keys reach the match.

use super::{Member, Room};
use crate::play::status::{Banner, Holder, SEAT_COLOURS, Seat, Status, banner, titles};
use tankyard_runtime::{Input, MAX_SEATS};

impl Room {
    /// Makes `held` the buttons that the member at `index` holds.
    pub(super) fn hold(&mut self, index: usize, held: Input) {
        let Some(seat) = self.members[index].seat else { return };
        let before = std::mem::replace(&mut self.members[index].held, held);
        for (button, _) in Input::BUTTONS.into_iter().filter(|&(button, _)| before.has(button) != held.has(button)) {
            self.stage.playtest.press(seat, button, held.has(button));
        }
    }

    pub(super) fn seat(&mut self, index: usize, seat: Option<usize>) {
        self.hold(index, Input::IDLE);
        self.members[index].seat = seat;
    }

    fn holder(&self, seat: usize) -> Option<&Member> {
        self.members.iter().find(|member| member.seat == Some(seat))
    }

    pub(super) fn has_players(&self) -> bool {
        self.members.iter().any(|member| member.seat.is_some() && member.is_here())
    }

    /// Gives each free seat to whoever has waited longest. The next level may have fewer seats.
    pub(super) fn assign_seats(&mut self) {
        for seat in 0..MAX_SEATS {
            let (holder, exists) = (self.members.iter().position(|m| m.seat == Some(seat)), seat < self.stage.seats());
            let waiting =
                self.members.iter().enumerate().filter(|(_, member)| member.is_here() && member.seat.is_none());
            let next = waiting.filter_map(|(index, member)| Some((member.wants_seat?, index))).min();
            match (holder, next) {
                (Some(index), _) if !exists => self.seat(index, None),
                (None, Some((_, index))) if exists => self.seat(index, Some(seat)),
                _ => {}
            }
            self.stage.occupy(seat, self.holder(seat).is_some_and(Member::is_here));
        }
    }

    fn describe(&self, seat: usize) -> Seat {
        let (holder, label) = match self.holder(seat) {
            Some(member) if member.is_here() => (Holder::Player, member.name.clone()),
            Some(member) => (Holder::Away, format!("{} (away)", member.name)),
            None if self.stage.playtest.bot(seat).is_some() => (Holder::Bot, format!("Bot {}", seat + 1)),
            None => (Holder::Open, "Open seat".into()),
        };
        Seat { holder, label, colour: SEAT_COLOURS[seat] }
    }

    pub fn status(&self) -> Status {
        let (title, subtitle) = titles(&self.stage.playtest);
        let words = |title: &str, text: &str| Some(Banner { title: title.into(), text: text.into(), tally: false });
        let banner = if !self.has_players() {
            words("Waiting for players", "The match runs while someone has a seat")
        } else if self.stage.is_getting_ready() {
            words(&title, "Get ready")
        } else {
            banner(&self.stage.playtest, |seat| self.describe(seat).label)
        };
        let seats = (0..self.stage.seats()).map(|seat| self.describe(seat)).collect();
        let mode = self.stage.playtest.game().mode();
        let (controls, diagonals) = (mode.info().controls.into(), mode.has_diagonals());
        Status { title, subtitle, controls, diagonals, banner, seats, people: self.people() }
    }
}
