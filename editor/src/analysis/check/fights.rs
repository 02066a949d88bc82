//! Problems with who can get at whom.

use super::fix::Edit;
use super::survey::Start;
use super::{Code, Fix, Place, Problem, Severity, Survey};
use tankyard_runtime::tanks::Gun;

/// A player who is cut off is sealed in when the map has an area this many times as large.
const CRAMPED: usize = 5;

pub fn unarmed(survey: &Survey) -> Vec<Problem> {
    let contest = survey.map.mode.is_contest();
    if survey.gun.fires() || !has_foes(survey) {
        return Vec::new();
    }
    let rule = survey.gun.bullets_rule;
    let message = format!("Players can never shoot, because the rule {rule} is 0.");
    let severity = Severity::error_if(!(contest && survey.enemies_shoot));
    vec![Problem::new(Code::Unarmed, severity, message).fixed_by(Fix::new("Arm the players", Edit::SetRule(rule, 1)))]
}

/// A star that takes the gun away. The player gets it back only by losing a life.
pub fn disarming_star(survey: &Survey) -> Vec<Problem> {
    let (map, rules) = (survey.map, survey.rules);
    let mut stars = rules.start_stars as u32..=survey.place.most_stars_in(map, rules);
    let found = stars.find_map(|stars| Some((stars, Gun::of_player(stars, rules))).filter(|(_, gun)| !gun.fires()));
    let Some((stars, gun)) = found.filter(|_| survey.gun.fires() && has_foes(survey)) else { return Vec::new() };
    let source = if stars > Place::ALONE.most_stars_in(map, rules) { ", brought from earlier levels," } else { "" };
    let rule = gun.bullets_rule;
    let message = format!("A player with {stars} stars{source} cannot shoot, because the rule {rule} is 0.");
    let fix = Fix::new("Let them keep their gun", Edit::SetRule(rule, survey.gun.bullets.into()));
    vec![Problem::warning(Code::StarDisarms, message).fixed_by(fix)]
}

fn has_foes(survey: &Survey) -> bool {
    survey.map.mode.is_contest() || survey.map.enemy_count() > 0
}

pub fn unreachable_rivals(survey: &Survey) -> Vec<Problem> {
    let contest = survey.map.mode.is_contest() && survey.gun.fires();
    let Some((first, others)) = survey.players.split_first().filter(|_| contest) else { return Vec::new() };
    let (mut fighting, mut apart) = (vec![first], others.iter().collect::<Vec<_>>());
    let meet = |a: &Start, b: &Start| survey.can_hit_player(a, b) || survey.can_hit_player(b, a);
    while let Some(index) = apart.iter().position(|&rival| fighting.iter().any(|&player| meet(player, rival))) {
        fighting.push(apart.remove(index));
    }
    let problems = apart.iter().map(|rival| {
        let (a, b) = (first.number + 1, rival.number + 1);
        let message = format!("Players {a} and {b} can never reach or shoot each other.");
        let fix = survey.way("Open a way", rival.spawn.at, [first.spawn.at]);
        // Enemies may still decide the match, by their shots or by dropping stars that break steel.
        let has_pickups = survey.groups.iter().any(|group| group.has_carrier);
        let severity = Severity::error_if(survey.enemies.is_empty() || !(survey.enemies_shoot || has_pickups));
        Problem::new(Code::RivalUnreachable, severity, message).on(rival.spawn.area()).fixed_by(fix)
    });
    problems.collect()
}

/// A river between a player and the enemies is probably meant. A small pen is probably not, and neither
/// is a player who can only watch the others fight.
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
        let fights = |player: &Start| match survey.map.mode.is_contest() {
            true => foes.iter().any(|foe| foe.spawn != player.spawn && survey.can_hit_player(player, foe)),
            false => survey.fights_enemies(player),
        };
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
            && !fights(player)
            && let Some(partners) = Start::any_of(survey.players.iter().filter(|player| fights(player)))
        {
            message += &format!(" The level cannot be won unless {partners} joins.");
        }
        let problem = Problem::warning(Code::PlayerSealed, message).on(player.spawn.area());
        Some(problem.fixed_by(survey.way("Open a way", player.spawn.at, to)))
    });
    problems.collect()
}
