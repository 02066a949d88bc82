//! Everything that a designer can ask for. Menus, buttons, the palette and the shortcut sheet all
//! read the one table.

mod kinds;
mod table;

pub use kinds::*;
pub use table::{Context, Entry, Group, Place, TABLE};

pub fn entries() -> impl Iterator<Item = &'static Entry> {
    TABLE.iter().flat_map(Group::entries)
}

impl Command {
    pub fn entry(self) -> &'static Entry {
        entries().find(|entry| entry.command == self).expect("every command is in the table")
    }

    /// The command that `shortcut`, written as in the table, stands for.
    pub fn for_shortcut(shortcut: &str, playing: bool) -> Option<Self> {
        entries()
            .find(|entry| entry.context.applies(playing) && entry.shortcuts.contains(&shortcut))
            .map(|entry| entry.command)
    }

    /// Whether holding its key down repeats it.
    pub fn repeats(self) -> bool {
        matches!(
            self,
            Self::Edit(EditCommand::Undo | EditCommand::Redo | EditCommand::Cursor(_))
                | Self::View(ViewCommand::ZoomIn | ViewCommand::ZoomOut)
                | Self::Play(PlayCommand::Step | PlayCommand::StepBack)
                | Self::Level(LevelCommand::Previous | LevelCommand::Next)
                | Self::Tool(ToolCommand::BiggerBrush | ToolCommand::SmallerBrush)
        )
    }

    /// Whether its shortcut works while a text field has the keyboard.
    pub fn works_while_typing(self) -> bool {
        self != Self::File(FileCommand::ImportLevel)
            && matches!(
                self,
                Self::File(_)
                    | Self::Play(PlayCommand::Start | PlayCommand::StartCampaign)
                    | Self::Open(OpenCommand::Palette | OpenCommand::Shortcuts)
            )
    }

    /// Whether it makes sense while the Assets view hides the map.
    pub fn works_without_map(self) -> bool {
        use ViewCommand::{LargerInterface, NormalInterface, SmallerInterface, Theme};
        matches!(
            self,
            Self::File(_)
                | Self::Art(_)
                | Self::Edit(EditCommand::Undo | EditCommand::Redo)
                | Self::Play(PlayCommand::Start | PlayCommand::StartCampaign)
                | Self::View(Theme | LargerInterface | SmallerInterface | NormalInterface)
                | Self::Open(
                    OpenCommand::Replaced | OpenCommand::Controls | OpenCommand::Palette | OpenCommand::Shortcuts
                )
        )
    }

    /// Whether it makes sense in a window that only plays.
    pub fn works_without_editor(self) -> bool {
        self.entry().context != Context::Editing
            && matches!(
                self,
                Self::Play(_)
                    | Self::View(_)
                    | Self::File(FileCommand::SaveReplay | FileCommand::SaveGif | FileCommand::Quit)
                    | Self::Open(OpenCommand::Controls | OpenCommand::Shortcuts)
            )
    }
}

/// The commands whose label or help holds every word of `query`, best first.
pub fn search(query: &str) -> Vec<&'static Entry> {
    let query = query.trim().to_lowercase();
    let rank = |entry: &Entry| {
        let (label, help) = (entry.label.to_lowercase(), entry.help.to_lowercase());
        let holds = |text: &str| query.split_whitespace().all(|word| text.contains(word));
        [label == query, label.starts_with(&query), holds(&label), holds(&(label + " " + &help))]
            .iter()
            .position(|&found| found)
    };
    let mut found: Vec<_> = entries().filter_map(|entry| Some((rank(entry)?, entry))).collect();
    found.sort_by_key(|&(rank, _)| rank);
    found.into_iter().map(|(_, entry)| entry).collect()
}
