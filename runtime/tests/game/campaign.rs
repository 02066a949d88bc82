use crate::arena::*;
use tankyard_runtime::tanks::PickupKind;
use tankyard_runtime::*;

pub fn level(Sketch(setup): Sketch) -> Level {
    let mut level = Level::new("level.ron", setup.map, &Overrides::default());
    level.rules = setup.rules;
    level
}

fn one_target() -> Level {
    level(sketch("v@@@ 1234").targets())
}

fn start(campaign: &Campaign) -> Arena {
    Sketch(campaign.setup()).start()
}

#[test]
fn lives_score_and_stars_carry_on_to_the_last_level() {
    let mut campaign = Campaign::new(vec![one_target(); 2], 0, 1, 0).unwrap();
    let mut first = start(&campaign);
    assert_eq!(campaign.finish(first.give(PickupKind::Star).give(PickupKind::Life).shoot()), Progress::NextLevel);
    let mut second = start(&campaign);
    assert_eq!((campaign.index(), second.own()), (1, Standing { lives: 4, score: 1100, stars: 1 }));
    assert_eq!(campaign.finish(second.shoot()), Progress::Complete);
}

#[test]
fn a_lost_level_is_game_over_and_stays_the_present_one() {
    let mut campaign = Campaign::new(vec![one_target(), level(sketch("B 1")), one_target()], 1, 1, 0).unwrap();
    assert_eq!((campaign.finish(start(&campaign).shoot()), campaign.index()), (Progress::GameOver, 1));
    assert!(Campaign::new(vec![one_target()], 1, 1, 0).is_none());
}

#[test]
fn a_seat_that_joined_plays_on_and_an_empty_one_brings_no_more_enemies() {
    let crowd = level(sketch("vvvvvvvvvv@1234").targets());
    let mut campaign = Campaign::new(vec![one_target(), crowd], 0, 1, 0).unwrap();
    let mut first = start(&campaign);
    first.apply(&Change::Join(2));
    campaign.finish(first.shoot());
    let mut second = start(&campaign);
    assert_eq!([0, 1, 2, 3].map(|seat| second.world().player(seat).is_some()), [true, false, true, false]);
    assert_eq!(second.wait(30).enemies().len(), 6);
}

#[test]
fn a_contest_starts_even_and_takes_nothing_away() {
    let duel = level(sketch("2 1").versus().rules(AT_ONCE).rules("lives: 1"));
    let mut campaign = Campaign::new(vec![one_target(), duel, one_target()], 0, 1, 0).unwrap();
    let won = start(&campaign).give(PickupKind::Star).shoot().clone();
    campaign.finish(&won);
    let mut duel = start(&campaign);
    assert_eq!(duel.standing(0), duel.standing(1));
    campaign.finish(duel.shoot());
    assert_eq!([0, 1].map(|seat| start(&campaign).standing(seat)), [Some(won.own()), None]);
}
