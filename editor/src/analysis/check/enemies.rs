//! Enemies that the players, or the first player alone, cannot destroy.

use super::arrivals::Group;
use super::survey::Start;
use super::{Code, MOST_OF_A_KIND, Problem, Severity, Survey};

/// What it means for the level that enemies from one spawn are out of reach.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Consequence {
    CannotBeWon,
    /// A grenade or stars may still destroy them.
    NeedsPickup,
    /// They are due at this spawn, but go to another if a tank stands on it.
    NeedsBlocking,
    /// None is due at this spawn.
    OnlyIfOthersBlocked,
}

struct Unreachable {
    consequence: Consequence,
    /// Whether the enemies that drive can be hit.
    only_turrets: bool,
}

impl Unreachable {
    fn enemies(&self) -> &'static str {
        if self.only_turrets { "the enemies with a speed of 0" } else { "the enemies" }
    }
}

/// For each enemy spawn, what `players` cannot hit there.
fn out_of_reach(survey: &Survey, players: &[Start]) -> Vec<Option<Unreachable>> {
    let can_hit = |group: &Group, spawn| players.iter().any(|player| survey.can_hit_enemy(player, spawn, group.drives));
    let hit_somewhere: Vec<_> =
        survey.groups.iter().map(|group| survey.enemies.iter().any(|spawn| can_hit(group, spawn))).collect();
    let groups = || survey.groups.iter().zip(&hit_somewhere);
    // Pickups come only from carriers that a player hits.
    let has_pickups = groups().any(|(group, &hit)| group.has_carrier && hit);
    let total = survey.map.enemy_count() as usize;
    let at_spawns = survey.enemies.iter().map(|spawn| {
        let safe: Vec<_> = groups().filter(|(group, _)| !can_hit(group, spawn)).collect();
        // A blocked spawn is skipped, so the first enemy here is at the latest the one whose turn it is.
        let mut may_be_first = survey.groups.iter().filter(|group| group.first <= spawn.number);
        let first_is_safe = spawn.number < total && may_be_first.all(|group| !can_hit(group, spawn));
        let is_certain = first_is_safe || safe.iter().any(|&(_, &hit)| !hit);
        let consequence = match (is_certain, has_pickups) {
            (true, false) => Consequence::CannotBeWon,
            (true, true) => Consequence::NeedsPickup,
            _ if safe.iter().any(|(group, _)| group.is_due_at[spawn.number]) => Consequence::NeedsBlocking,
            _ => Consequence::OnlyIfOthersBlocked,
        };
        (!safe.is_empty()).then_some(Unreachable { consequence, only_turrets: safe.len() < survey.groups.len() })
    });
    at_spawns.collect()
}

pub fn unreachable(survey: &Survey) -> Vec<Problem> {
    if survey.players.is_empty() || !survey.gun.fires() {
        return Vec::new();
    }
    let found = survey.enemies.iter().zip(out_of_reach(survey, &survey.players));
    let problems =
        found.filter_map(|(spawn, found)| Some((spawn, found?))).enumerate().map(|(listed, (spawn, found))| {
            let is_contest = survey.map.mode.is_contest();
            let outcome = match found.consequence {
                _ if is_contest => "",
                Consequence::CannotBeWon => " The level cannot be won.",
                Consequence::NeedsPickup => " Only a lucky pickup can win the level.",
                Consequence::NeedsBlocking => " One is due here, unless a tank happens to block a spawn.",
                Consequence::OnlyIfOthersBlocked => " They arrive here only after a spawn was blocked.",
            };
            let message = format!("No player can reach or shoot {} from this spawn.{outcome}", found.enemies());
            let severity = Severity::error_if(!is_contest && found.consequence == Consequence::CannotBeWon);
            let fix =
                (listed < MOST_OF_A_KIND).then(|| survey.way("Open a way", spawn.spawn.at, survey.player_nodes()));
            Problem::new(Code::EnemyUnreachable, severity, message).on(spawn.spawn.area()).fixed_by(fix.flatten())
        });
    problems.collect()
}

/// Further players join only if they choose to, so player 1 should be able to win without them.
pub fn needs_partner(survey: &Survey) -> Vec<Problem> {
    let [first @ Start { number: 0, .. }, others @ ..] = survey.players.as_slice() else { return Vec::new() };
    // A first player who can hit nobody has a `player-sealed` warning that says the same.
    if others.is_empty() || survey.map.mode.is_contest() || !survey.gun.fires() || !survey.fights_enemies(first) {
        return Vec::new();
    }
    let mut problems = Vec::new();
    for (spawn, alone) in survey.enemies.iter().zip(out_of_reach(survey, &[*first])) {
        let Some(alone) = alone else { continue };
        let hits_all = |player: &&Start| survey.groups.iter().all(|it| survey.can_hit_enemy(player, spawn, it.drives));
        let Some(partners) = Start::any_of(others.iter().filter(hits_all)) else { continue };
        let outcome = match alone.consequence {
            Consequence::CannotBeWon => "The level cannot be won",
            Consequence::NeedsPickup => "Only a lucky pickup can win the level",
            Consequence::NeedsBlocking | Consequence::OnlyIfOthersBlocked => "The match may never end",
        };
        let enemies = alone.enemies();
        let message =
            format!("Player 1 cannot reach or shoot {enemies} from this spawn. {outcome} unless {partners} joins.");
        let fix = (problems.len() < MOST_OF_A_KIND).then(|| survey.way("Open a way", spawn.spawn.at, [first.spawn.at]));
        problems.push(Problem::warning(Code::NeedsPartner, message).on(spawn.spawn.area()).fixed_by(fix.flatten()));
    }
    problems
}
