use crate::arena::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tankyard_runtime::flow::*;
use tankyard_runtime::*;

/// Stored by the first release that could save. Never make these again: they prove that old progress still loads.
const RECORDS: &str = include_str!("../samples/records-1.ron");
const CAMPAIGN: &str = include_str!("../samples/campaign-1.ron");

fn level(file: &str, sketch: Sketch) -> Level {
    let mut level = crate::campaign::level(sketch);
    level.file = file.to_owned();
    level
}

/// Firing ahead wins it, and firing to the left loses it.
fn range(file: &str) -> Level {
    level(file, sketch(".v@@ B123").targets())
}

fn flow_of(levels: Vec<Level>) -> Flow {
    Flow::new("Winter war", "Ada", Campaign::new(levels, 0, 1, 0).unwrap())
}

fn three_levels() -> Flow {
    flow_of(["a.ron", "b.ron", "c.ron"].map(range).into())
}

fn started(request: Option<Request>) -> Arena {
    let Some(Request::StartMatch(setup)) = request else { panic!("no match was started: {request:?}") };
    Sketch(*setup).start()
}

/// Takes the first choice, and wins the match that it starts.
fn win(flow: &mut Flow) {
    let mut arena = started(flow.confirm());
    flow.finish(arena.shoot());
    assert_eq!(flow.screen(), Screen::Tally);
}

fn lose(flow: &mut Flow) {
    let mut arena = started(flow.confirm());
    flow.finish(arena.hold(1, LEFT).shoot());
    assert_eq!(flow.screen(), Screen::Over);
}

/// The card as text, with a line for each of its parts.
fn shown(flow: &Flow) -> Vec<String> {
    let card = flow.card().unwrap();
    let columns: Vec<_> = card.table.columns.iter().map(|label| label.text.as_str()).collect();
    let rows = card.table.rows.iter().map(|row| format!("{}: {}", row.label.text, row.values.join(", ")));
    let choices =
        card.choices.iter().map(|choice| format!("[{}]", format!("{} {}", choice.label, choice.detail).trim()));
    let lines = [card.caption.clone(), card.heading.clone()].into_iter().chain(card.lines.clone());
    lines.chain([columns.join(", ")]).chain(rows).chain([choices.collect()]).filter(|line| !line.is_empty()).collect()
}

#[test]
fn first_choices_lead_from_the_title_through_every_level_to_the_ending() {
    let mut first = range("a.ron");
    (first.map.name, first.map.notes) = ("Ford".into(), "Hold it.\n\n<b>Now</b>".into());
    let mut flow = flow_of(vec![first, range("b.ron")]);
    assert_eq!(shown(&flow), ["Winter war", "by Ada", "[Play][Levels]"]);
    flow.confirm();
    let goal = "Destroy the waves and keep the base whole.";
    assert_eq!(
        shown(&flow),
        ["Level 1 of 2", "Ford", "Hold it.", "<b>Now</b>", goal, "Basic: × 1", "[Start][Title screen]"]
    );
    assert_eq!(flow.card().map(|card| (card.controls, card.joining)), Some((Some(Mode::Defend), Joining::ByFire)));
    win(&mut flow);
    let choices = "[Next level][Play again][Save replay][Title screen]";
    let best = "New best score: 100!";
    assert_eq!(
        shown(&flow),
        ["Ford", "Level cleared", "Time 0:00", best, "Player 1", "Basic: 1", "Score: 100", choices]
    );
    assert_eq!(flow.campaign().index(), 0);

    flow.confirm();
    lose(&mut flow);
    assert!(shown(&flow)[2].starts_with("You shot your own base."));
    win(&mut flow);
    assert_eq!(shown(&flow)[6], "Score: 100", "the tally counts this level alone");
    flow.confirm();
    let (run, best) = ("2 levels in 0:00, with 1 retry", "New best score: 200!");
    let thanks = "Thank you for playing.";
    let choices = "[Title screen][New game]";
    assert_eq!(
        shown(&flow),
        ["Winter war", "The end", run, best, thanks, "Player 1", "Basic: 2", "Score: 200", choices]
    );
    flow.confirm();
    assert_eq!(shown(&flow), ["Winter war", "by Ada", "Best run: 200", "[Play][Levels]"]);
}

#[test]
fn saved_progress_brings_back_the_run_the_levels_and_the_best_scores() {
    let mut flow = three_levels();
    flow.confirm();
    win(&mut flow);
    let mut later = three_levels();
    later.restore(&flow.save()).unwrap();
    assert_eq!(shown(&later)[2], "[Continue Level 2][New game][Levels]");
    later.select_by(-1);
    later.confirm();
    assert_eq!(shown(&later), ["2 of 3 reached", "Levels", "[Level 1 Best 100][Level 2][Title screen]"]);

    // Trying another level, and losing it, leaves the run to go on with.
    later.confirm();
    lose(&mut later);
    later.choose(Action::Title);
    later.confirm();
    assert_eq!((started(later.confirm()).own().score, later.campaign().index()), (100, 1));
}

#[test]
fn the_first_stored_progress_still_loads_and_follows_its_levels_by_name() {
    let mut flow = flow_of(["new.ron", "a.ron", "b.ron"].map(range).into());
    flow.restore(RECORDS).unwrap();
    assert_eq!(shown(&flow)[2..], ["Best run: 9000", "[Continue Level 3][New game][Levels]"]);
    flow.confirm();
    win(&mut flow);
    flow.confirm();
    assert_eq!(shown(&flow)[2..4], ["2 levels in 1:00, with 3 retries", "Best score: 9000"]);
    assert_eq!(shown(&flow)[6..8], ["Basic: 8", "Score: 800"]);

    let mut without_that_level = flow_of(vec![range("a.ron")]);
    without_that_level.restore(RECORDS).unwrap();
    assert_eq!(shown(&without_that_level)[3], "[Play]");
}

#[test]
fn progress_that_is_damaged_or_newer_is_refused_and_changes_nothing() {
    let mut flow = three_levels();
    let before = flow.save();
    assert!(!flow.restore(&RECORDS[..RECORDS.len() / 2]).unwrap_err().newer_format);
    assert!(flow.restore(&RECORDS.replacen("format: 1", "format: 2", 1)).unwrap_err().newer_format);
    assert_eq!(flow.save(), before);
}

#[test]
fn a_saved_campaign_resumes_where_it_was() {
    let levels = vec![range("same.ldtk"), range("same.ldtk"), range("b.ron")];
    let mut campaign = Campaign::new(levels.clone(), 0, 2, u64::MAX).unwrap();
    campaign.finish(Sketch(campaign.setup()).start().shoot());
    let resumed = Campaign::resume(levels.clone(), &campaign.save()).unwrap();
    assert_eq!((resumed.index(), resumed.setup()), (1, campaign.setup()));

    let stored = Campaign::resume(levels, CAMPAIGN).unwrap();
    let Setup { seats, seed, carried, .. } = stored.setup();
    assert_eq!((stored.index(), seats, seed), (2, 2, 7));
    assert_eq!(carried[1], Some(Standing { lives: 1, score: 300, stars: 0 }));
    assert_eq!(Campaign::resume(vec![range("a.ron")], CAMPAIGN).unwrap_err(), ResumeError::NoSuchLevel("b.ron".into()));
}

#[test]
fn escape_pauses_and_resumes_and_never_leaves_a_result() {
    let mut flow = three_levels();
    flow.confirm();
    let mut arena = started(flow.confirm());
    assert_eq!(flow.card(), None);
    flow.finish(&arena);
    flow.back();
    assert_eq!(shown(&flow), ["Level 1", "Paused", "[Resume][Restart level][Save replay][Title screen]"]);
    flow.select(2);
    assert_eq!((flow.confirm(), flow.screen()), (Some(Request::SaveReplay), Screen::Paused));
    flow.back();
    flow.finish(arena.shoot());
    flow.back();
    assert_eq!(flow.screen(), Screen::Tally);
}

#[test]
fn a_match_that_is_rewound_or_played_again_counts_once() {
    let mut flow = flow_of(vec![range("a.ron")]);
    flow.confirm();
    let mut arena = started(flow.confirm());
    flow.finish(arena.shoot());
    flow.choose(Action::Resume);
    flow.finish(&arena);
    flow.select(1);
    win(&mut flow);
    flow.confirm();
    assert_eq!(shown(&flow)[2..4], ["1 level in 0:00, with 1 retry", "Best score: 100"]);
}

#[test]
fn a_contest_names_its_winner_and_sets_no_best_score() {
    let mut flow = flow_of(vec![level("duel.ron", sketch("2 1").versus().rules(AT_ONCE).rules("lives: 1"))]);
    flow.confirm();
    assert_eq!(flow.card().unwrap().joining, Joining::FromBots(2));
    win(&mut flow);
    assert_eq!(shown(&flow)[1..5], ["Player 1 wins", "Time 0:00", "Player 1, Player 2", "Score: 500, 0"]);
    flow.confirm();
    assert_eq!(shown(&flow)[5], "Contests won: 1, 0");
}

#[test]
fn each_way_to_lose_has_its_own_sentence() {
    let reason = |arena: &mut Arena| defeat_reason(arena).unwrap();
    assert!(reason(sketch("@B 12").start().all_hold(60, &[IDLE, FIRE])).starts_with("Player 2 shot your own base."));
    let fixed = "basic_speed: 0, lives: 1";
    assert_eq!(
        reason(sketch("v@1 B@@").rules(AT_ONCE).rules(fixed).start().wait(600)),
        "The enemy destroyed your base."
    );
    assert_eq!(reason(sketch("v 1").rules(AT_ONCE).rules(fixed).start().wait(600)), "You have no lives left.");
    assert_eq!(defeat_reason(sketch("v 1").targets().start().shoot()), None);
}

#[test]
fn the_hud_has_the_match_and_each_seat_but_no_tally() {
    let (mut arena, mut scene) = (sketch("v@ 12").targets().start(), Scene::default());
    arena.wait(65 * 60).scene(&mut scene);
    let hud = Hud::of(&arena, &scene);
    let text =
        |figures: &[Figure]| figures.iter().map(|own| format!("{} {}", own.label, own.value)).collect::<Vec<_>>();
    assert_eq!(text(&hud.figures), ["Enemies left 1", "Time 1:05"]);
    assert_eq!((hud.seats.len(), hud.seats[1].sprite), (2, Sprite::PlayerTwo));
    assert_eq!(text(&hud.seats[1].figures), ["Lives 3", "Score 0", "Stars 0"]);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn any_keys_leave_a_card_with_a_selected_choice_and_progress_that_loads(keys in prop::collection::vec(0..7, 0..80)) {
        let (mut flow, mut arena) = (three_levels(), None::<Arena>);
        for key in keys {
            match (key, &mut arena) {
                (0, _) => flow.select_by(1),
                (1, _) => flow.back(),
                (2, Some(arena)) => flow.finish(arena.shoot()),
                (3, Some(arena)) => flow.finish(arena.hold(1, LEFT).shoot()),
                _ => {
                    if let Some(Request::StartMatch(setup)) = flow.confirm() {
                        arena = Some(Sketch(*setup).start());
                    }
                }
            }
            prop_assert_eq!(flow.card().is_none(), flow.screen() == Screen::Playing);
            prop_assert!(flow.card().is_none_or(|card| card.selected < card.choices.len()));
            prop_assert!(three_levels().restore(&flow.save()).is_ok());
        }
    }
}
