//! The system's own menu for the program.

/// Leaves Cmd+Q to the program, which asks about unsaved work.
///
/// The menu that winit installs on macOS binds that key to `terminate:`, which ends the program
/// with no close request.
#[cfg(target_os = "macos")]
pub fn keep_quit_key<T>(event_loop: &mut winit::event_loop::EventLoopBuilder<T>) {
    use winit::platform::macos::EventLoopBuilderExtMacOS;
    event_loop.with_default_menu(false);
}

/// No other system takes the key.
#[cfg(not(target_os = "macos"))]
pub fn keep_quit_key<B>(_event_loop: &mut B) {}
