//! The icon of each command that has a button.

use crate::edit::commands::*;
use crate::edit::tools::{Symmetry, Tool};
pub use lucide_icons::Icon;

pub fn of(command: Command) -> Option<Icon> {
    Some(match command {
        Command::File(FileCommand::Save) => Icon::Save,
        Command::File(FileCommand::ExportPack) => Icon::Package,
        Command::Art(ArtCommand::Assets) => Icon::Images,
        Command::Art(ArtCommand::ExportAtlas) => Icon::LayoutGrid,
        Command::Edit(EditCommand::Undo) => Icon::Undo2,
        Command::Edit(EditCommand::Redo) => Icon::Redo2,
        Command::Edit(EditCommand::Delete) | Command::Level(LevelCommand::Remove) => Icon::Trash2,
        // Lucide names these by their axis.
        Command::Edit(EditCommand::FlipX) => Icon::FlipVertical2,
        Command::Edit(EditCommand::FlipY) => Icon::FlipHorizontal2,
        Command::Edit(EditCommand::Rotate) => Icon::RotateCw,
        Command::Tool(ToolCommand::Use(Tool::Brush)) => Icon::Brush,
        Command::Tool(ToolCommand::Use(Tool::Eraser)) => Icon::Eraser,
        Command::Tool(ToolCommand::Use(Tool::Line)) => Icon::Slash,
        Command::Tool(ToolCommand::Use(Tool::Rectangle)) => Icon::Square,
        Command::Tool(ToolCommand::Use(Tool::Ellipse)) => Icon::Circle,
        Command::Tool(ToolCommand::Use(Tool::Fill)) => Icon::PaintBucket,
        Command::Tool(ToolCommand::Use(Tool::Replace)) => Icon::Replace,
        Command::Tool(ToolCommand::Use(Tool::Picker)) => Icon::Pipette,
        Command::Tool(ToolCommand::Use(Tool::Select)) => Icon::SquareDashed,
        Command::Tool(ToolCommand::Use(Tool::Wand)) => Icon::WandSparkles,
        Command::Tool(ToolCommand::Use(Tool::Stamp)) | Command::Clipboard(ClipboardCommand::MakeStamp) => Icon::Stamp,
        Command::Tool(ToolCommand::BiggerBrush) | Command::Level(LevelCommand::Add) => Icon::Plus,
        Command::Tool(ToolCommand::SmallerBrush) => Icon::Minus,
        Command::Tool(ToolCommand::Symmetry(Symmetry::Off)) => Icon::Ban,
        Command::Tool(ToolCommand::Symmetry(Symmetry::LeftRight)) => Icon::Columns2,
        Command::Tool(ToolCommand::Symmetry(Symmetry::TopBottom)) => Icon::Rows2,
        Command::Tool(ToolCommand::Symmetry(Symmetry::Both)) => Icon::Grid2x2,
        Command::Tool(ToolCommand::Symmetry(Symmetry::HalfTurn)) => Icon::RefreshCw,
        Command::Level(LevelCommand::Duplicate) => Icon::CopyPlus,
        Command::Lab(LabCommand::WatchLoss) => Icon::Eye,
        Command::Lab(LabCommand::SaveReport) => Icon::FileText,
        Command::Lab(LabCommand::Suggest) => Icon::Sparkles,
        Command::Open(OpenCommand::Resize) => Icon::Scaling,
        Command::View(ViewCommand::ZoomToFit) => Icon::Maximize,
        Command::Play(PlayCommand::Start) | Command::Play(PlayCommand::Proceed) => Icon::Play,
        Command::Play(PlayCommand::Stop) => Icon::Pencil,
        Command::Play(PlayCommand::Pause) => Icon::Pause,
        Command::Play(PlayCommand::Restart) => Icon::RotateCcw,
        Command::Play(PlayCommand::StepBack) => Icon::StepBack,
        Command::Play(PlayCommand::Step) => Icon::StepForward,
        Command::Play(PlayCommand::Slower) => Icon::Rewind,
        Command::Play(PlayCommand::Faster) => Icon::FastForward,
        Command::Play(PlayCommand::TakeOver) => Icon::Gamepad2,
        Command::File(FileCommand::SaveReplay) => Icon::Download,
        Command::File(FileCommand::SaveGif) => Icon::Film,
        Command::Host(HostCommand::Host) => Icon::Users,
        Command::Open(OpenCommand::Controls) => Icon::Keyboard,
        _ => return None,
    })
}
