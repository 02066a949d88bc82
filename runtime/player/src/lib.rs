//! The functions that a published page calls; `editor/web/game/player.js` is the other side.
//!
//! Only numbers cross directly. To pass bytes, the page calls [`input`] and fills that memory. A function that
//! gives bytes returns their length, and the page finds them at [`output`].

mod picture;
mod session;
mod view;

use picture::Picture;
use session::Session;
use std::cell::RefCell;
use std::time::Duration;
use tankyard_runtime::{Input, MAX_SEATS, Pack, Replay, Sound};

thread_local! {
    static INPUT: RefCell<Vec<u8>> = RefCell::default();
    static OUTPUT: RefCell<Vec<u8>> = RefCell::default();
    static SESSION: RefCell<Option<Session>> = RefCell::default();
    static PICTURE: RefCell<Picture> = RefCell::default();
}

fn give(bytes: impl Into<Vec<u8>>) -> usize {
    let bytes = bytes.into();
    let length = bytes.len();
    OUTPUT.set(bytes);
    length
}

/// Gives the bytes of a success with their length, and the text of an error with the negative of its length.
fn give_result(result: Result<Vec<u8>, String>) -> isize {
    result.map_or_else(|error| -(give(error) as isize), |bytes| give(bytes) as isize)
}

fn with_session<T>(call: impl FnOnce(&mut Session) -> T) -> T {
    SESSION.with_borrow_mut(|session| call(session.as_mut().expect("the page loads its pack first")))
}

/// Makes room for `length` bytes of input, and gives their address.
#[unsafe(no_mangle)]
pub extern "C" fn input(length: usize) -> *mut u8 {
    INPUT.set(vec![0; length]);
    INPUT.with_borrow_mut(|bytes| bytes.as_mut_ptr())
}

/// The address of the bytes that the last function gave.
#[unsafe(no_mangle)]
pub extern "C" fn output() -> *const u8 {
    OUTPUT.with_borrow(|bytes| bytes.as_ptr())
}

/// Starts the game of the pack in the input. Gives the name to store its progress under, or an error.
#[unsafe(no_mangle)]
pub extern "C" fn load() -> isize {
    give_result(Pack::from_bytes(&INPUT.take()).map_err(|error| error.to_string()).map(|pack| {
        let session = Session::new(pack);
        let identity = session.identity.clone();
        SESSION.set(Some(session));
        identity.into()
    }))
}

/// Takes up the progress in the input. Gives false if a later release stored it, and so it must not be replaced.
#[unsafe(no_mangle)]
pub extern "C" fn restore() -> bool {
    let restored = with_session(|session| session.restore(&String::from_utf8_lossy(&INPUT.take())));
    !restored.is_err_and(|error| error.newer_format)
}

/// Gives the progress to store.
#[unsafe(no_mangle)]
pub extern "C" fn progress() -> usize {
    give(with_session(|session| session.flow().save()))
}

/// Notes that `button`, one bit of an [`Input`], went down or up.
#[unsafe(no_mangle)]
pub extern "C" fn press(seat: usize, button: u16, down: bool) {
    if seat < MAX_SEATS {
        with_session(|session| session.press(seat, Input(button), down));
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn select(index: usize) {
    with_session(|session| session.navigate(|flow| flow.select(index)));
}

#[unsafe(no_mangle)]
pub extern "C" fn select_by(steps: isize) {
    with_session(|session| session.navigate(|flow| flow.select_by(steps)));
}

#[unsafe(no_mangle)]
pub extern "C" fn back() {
    with_session(|session| session.navigate(|flow| flow.back()));
}

#[unsafe(no_mangle)]
pub extern "C" fn pause() {
    with_session(|session| session.navigate(|flow| flow.pause()));
}

/// Takes the selected choice. Gives a replay's file if that choice was to save one, and otherwise no bytes.
#[unsafe(no_mangle)]
pub extern "C" fn confirm() -> isize {
    give_result(with_session(|session| {
        session.confirm().map_or(Ok(Vec::new()), |replay| replay.to_bytes().map_err(|error| error.to_string()))
    }))
}

/// Lets `microseconds` pass. Gives the sounds to play, with one bit for each of [`Sound::ALL`].
#[unsafe(no_mangle)]
pub extern "C" fn advance(microseconds: u32) -> u32 {
    Sound::bits(with_session(|session| session.advance(Duration::from_micros(microseconds.into()))))
}

/// Gives the address of the numbers that [`Picture::numbers`] describes.
#[unsafe(no_mangle)]
pub extern "C" fn picture() -> *const i32 {
    with_session(|session| PICTURE.with_borrow_mut(|picture| picture.numbers(session).as_ptr()))
}

/// Gives the card and the HUD, as JSON.
#[unsafe(no_mangle)]
pub extern "C" fn view() -> usize {
    give(with_session(|session| view::of_session(session)))
}

/// Gives `tankyard.state()`, as JSON.
#[unsafe(no_mangle)]
pub extern "C" fn state() -> usize {
    give(with_session(|session| view::state(session)))
}

/// Plays the replay in the input. Gives its last state as JSON, or an error.
#[unsafe(no_mangle)]
pub extern "C" fn verify() -> isize {
    let replay = Replay::from_bytes(&INPUT.take()).map_err(|error| error.to_string());
    let game = replay.and_then(|replay| replay.verify().map_err(|divergence| divergence.to_string()));
    give_result(game.map(|game| view::of_game(&game)))
}

/// Gives the sound at `index` of [`Sound::ALL`] as a WAV file.
#[unsafe(no_mangle)]
pub extern "C" fn sound(index: usize) -> usize {
    give(Sound::ALL.get(index).map(|sound| sound.to_wav()).unwrap_or_default())
}
