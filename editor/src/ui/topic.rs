//! What a banner or a job is about. The next result of a topic replaces its banner.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Topic {
    Open,
    Save,
    Reload,
    Recovery,
    /// Recovery copies that have not been dealt with.
    WaitingRecovery,
    Import,
    Paste,
    Export,
    /// The game that was last published.
    Published,
    /// Files that were copied before they were written over.
    Replaced,
    /// Opening a file in another program.
    Launch,
    Replay,
    Gif,
    Report,
    /// Choosing or writing a skin.
    Skin,
    /// Reading the skin's pictures.
    LoadSkin,
    /// What is wrong with the skin's pictures.
    Art,
    Stamp,
    Play,
    /// A player's stored progress.
    Progress,
    Host,
    Settings,
}

impl Topic {
    pub fn name(self) -> &'static str {
        match self {
            Self::Open | Self::Launch => "Open",
            Self::Save => "Save",
            Self::Reload => "Reload",
            Self::Recovery | Self::WaitingRecovery => "Recovery",
            Self::Import => "Import",
            Self::Paste => "Paste",
            Self::Published => "Publish",
            Self::Export => "Export",
            Self::Replaced => "Replaced",
            Self::Replay => "Replay",
            Self::Gif => "GIF",
            Self::Report => "Report",
            Self::Skin | Self::LoadSkin => "Skin",
            Self::Art => "Art",
            Self::Stamp => "Stamp",
            Self::Play => "Play",
            Self::Progress => "Progress",
            Self::Host => "Host",
            Self::Settings => "Settings",
        }
    }
}
