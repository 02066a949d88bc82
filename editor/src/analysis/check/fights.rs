//! Problems with who can get at whom.

use super::fix::Edit;
use super::shots::Shots;
use super::survey::Start;
use super::{Code, Fix, MOST_OF_A_KIND, Problem, Severity, Survey};
use tankyard_runtime::SpawnKind;

/// A player who is cut off is sealed in when the map has an area this many times as large.
const CRAMPED: usize = 5;

pub fn unarmed(survey: &Survey) -> Vec<Problem> {
    let contest = survey.map.mode.is_contest();
    if survey.players_shoot || !(contest || survey.map.enemy_count() > 0) {
        return Vec::new();
    }
    let rule = if survey.rules.start_stars >= 2 { "star_bullets" } else { "player_bullets" };
    let message = format!("Players can never shoot, because the rule {rule} is 0.");
    let severity = Severity::error_if(!(contest && survey.enemies_shoot));
    vec![Problem::new(Code::Unarmed, severity, message).fixed_by(Fix::new("Arm the players", Edit::SetRule(rule, 1)))]
}

pub fn unreachable_enemies(survey: &Survey) -> Vec<Problem> {
    if survey.players.is_empty() || !survey.players_shoot {
        return Vec::new();
    }
    let out_of_reach = |enemy: &&Start| !survey.players.iter().any(|player| survey.can_hit(player, enemy));
    let safe: Vec<_> = survey.enemies.iter().filter(out_of_reach).collect();
    let total = survey.map.enemy_count() as usize;
    // Pickups come only from carriers that a player hits.
    let pickups = safe.len() < survey.enemies.len() && (1..=total).contains(&(survey.rules.first_carrier as usize));
    let problems = safe.iter().enumerate().map(|(listed, enemy)| {
        let (fatal, outcome) = if survey.map.mode.is_contest() {
            (false, "")
        } else if enemy.number >= total && safe.len() < survey.enemies.len() {
            (false, " It is used only while other spawns are blocked.")
        } else if pickups {
            (false, " Only a lucky pickup can win the level.")
        } else {
            (true, " The level cannot be won.")
        };
        let message = format!("No player can reach or shoot the enemies from this spawn.{outcome}");
        let fix = (listed < MOST_OF_A_KIND).then(|| survey.way("Open a way", enemy.spawn.at, survey.player_nodes()));
        let problem = Problem::new(Code::EnemyUnreachable, Severity::error_if(fatal), message);
        problem.on(enemy.spawn.area()).fixed_by(fix.flatten())
    });
    problems.collect()
}

pub fn unreachable_rivals(survey: &Survey) -> Vec<Problem> {
    let contest = survey.map.mode.is_contest() && survey.players_shoot;
    let Some((first, others)) = survey.players.split_first().filter(|_| contest) else { return Vec::new() };
    let (mut fighting, mut apart) = (vec![first], others.iter().collect::<Vec<_>>());
    let meet = |a: &Start, b: &Start| survey.can_hit(a, b) || survey.can_hit(b, a);
    while let Some(index) = apart.iter().position(|&rival| fighting.iter().any(|&player| meet(player, rival))) {
        fighting.push(apart.remove(index));
    }
    let problems = apart.iter().map(|rival| {
        let (a, b) = (first.number + 1, rival.number + 1);
        let message = format!("Players {a} and {b} can never reach or shoot each other.");
        let fix = survey.way("Open a way", rival.spawn.at, [first.spawn.at]);
        // Enemies may still decide the match.
        let severity = Severity::error_if(!survey.enemies_shoot || survey.enemies.is_empty());
        Problem::new(Code::RivalUnreachable, severity, message).on(rival.spawn.area()).fixed_by(fix)
    });
    problems.collect()
}

/// A player across a river from the enemies is a design. One in a small pen, or who must watch
/// the others fight, is not.
pub fn sealed_players(survey: &Survey) -> Vec<Problem> {
    let Some(largest) = survey.areas.list.iter().max_by_key(|area| area.nodes) else { return Vec::new() };
    let problems = survey.players.iter().filter_map(|player| {
        let rivals = survey.players.iter().filter(|other| other.number != player.number);
        let foes: Vec<_> =
            if survey.map.mode.is_contest() { rivals.collect() } else { survey.enemies.iter().collect() };
        if foes.iter().any(|foe| foe.area == player.area) {
            return None;
        }
        let area = &survey.areas.list[player.area];
        let fights = |player: &Start| foes.iter().any(|foe| foe.spawn != player.spawn && survey.can_hit(player, foe));
        let (why, to) = if !fights(player) && survey.players.iter().any(fights) {
            ("can never join the fight", foes.iter().map(|foe| foe.spawn.at).collect())
        } else if area.nodes * CRAMPED <= largest.nodes {
            ("can never drive out", vec![largest.first])
        } else {
            return None;
        };
        let mut message = format!("Player {} is sealed in, and {why}.", player.number + 1);
        // Further players join only if they choose to.
        if player.number == 0
            && !survey.map.mode.is_contest()
            && let Some(needed @ Start { number: 1.., .. }) = survey.players.iter().find(|player| fights(player))
        {
            message += &format!(" The level cannot be won unless player {} joins.", needed.number + 1);
        }
        let problem = Problem::warning(Code::PlayerSealed, message).on(player.spawn.area());
        Some(problem.fixed_by(survey.way("Open a way", player.spawn.at, to)))
    });
    problems.collect()
}

impl Survey<'_> {
    /// Whether `player` can ever hit a tank that starts at `target`.
    fn can_hit(&self, player: &Start, target: &Start) -> bool {
        let drives = target.spawn.kind == SpawnKind::Player || self.enemies_drive;
        let shots = || self.shots[player.number].get_or_init(|| Shots::from(self, player.area));
        player.area == target.area || shots().reach(target, drives)
    }
}
