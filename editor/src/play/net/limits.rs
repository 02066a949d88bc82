//! Every limit of the server. `docs/playing-together.md` lists them.

use std::time::Duration;

pub const ROOMS: usize = 256;
/// Players, watchers and chat connections together.
pub const PEOPLE_IN_A_ROOM: usize = 32;
/// This is below the 1024 open files that many systems allow a process.
pub const CONNECTIONS: usize = 900;

/// The size of one WebSocket message, or of one line at the chat port.
pub const MESSAGE_BYTES: usize = 4096;
pub const REQUEST_BYTES: usize = 16 << 10;
pub const NAME_CHARS: usize = 20;
pub const CHAT_CHARS: usize = 400;

/// How often something may happen: `burst` times at once, and `each_second` times in the long run.
#[derive(Clone, Copy, Debug)]
pub struct Rate {
    pub each_second: u32,
    pub burst: u32,
}

pub const MESSAGES: Rate = Rate { each_second: 120, burst: 360 };
/// Chat, names and seats: whatever makes the server write to everyone.
pub const ANNOUNCEMENTS: Rate = Rate { each_second: 2, burst: 20 };

/// The time allowed for the HTTP request, and again for `hello`.
pub const HANDSHAKE: Duration = Duration::from_secs(5);
/// The same at the chat port, where a person types the code.
pub const CHAT_HANDSHAKE: Duration = Duration::from_secs(30);

/// With this many messages unsent, a client's frames are skipped.
pub const QUEUED_FRAMES: usize = 15;
/// With this many messages unsent, a client is disconnected.
pub const QUEUED_MESSAGES: usize = 128;

pub const SILENT_SECONDS_TO_RELEASE_KEYS: u32 = 3;
pub const SILENT_SECONDS_TO_DROP: u32 = 15;
pub const SECONDS_A_SEAT_IS_KEPT: u32 = 60;
/// A match starts again after this long, since its recording grows.
pub const MATCH_MINUTES: u32 = 120;
