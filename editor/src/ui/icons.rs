//! The icon of each command that has a button.

use crate::edit::commands::{Command, LabCommand};
use crate::edit::tools::{Symmetry, Tool};
pub use lucide_icons::Icon;

pub fn of(command: Command) -> Option<Icon> {
    Some(match command {
        Command::Save => Icon::Save,
        Command::ExportPack => Icon::Package,
        Command::Assets => Icon::Images,
        Command::ExportAtlas => Icon::LayoutGrid,
        Command::Undo => Icon::Undo2,
        Command::Redo => Icon::Redo2,
        Command::Delete | Command::RemoveLevel => Icon::Trash2,
        // Lucide names these by their axis.
        Command::FlipX => Icon::FlipVertical2,
        Command::FlipY => Icon::FlipHorizontal2,
        Command::Rotate => Icon::RotateCw,
        Command::Tool(Tool::Brush) => Icon::Brush,
        Command::Tool(Tool::Eraser) => Icon::Eraser,
        Command::Tool(Tool::Line) => Icon::Slash,
        Command::Tool(Tool::Rectangle) => Icon::Square,
        Command::Tool(Tool::Ellipse) => Icon::Circle,
        Command::Tool(Tool::Fill) => Icon::PaintBucket,
        Command::Tool(Tool::Replace) => Icon::Replace,
        Command::Tool(Tool::Picker) => Icon::Pipette,
        Command::Tool(Tool::Select) => Icon::SquareDashed,
        Command::Tool(Tool::Wand) => Icon::WandSparkles,
        Command::Tool(Tool::Stamp) | Command::MakeStamp => Icon::Stamp,
        Command::BiggerBrush | Command::AddLevel => Icon::Plus,
        Command::SmallerBrush => Icon::Minus,
        Command::Symmetry(Symmetry::Off) => Icon::Ban,
        Command::Symmetry(Symmetry::LeftRight) => Icon::Columns2,
        Command::Symmetry(Symmetry::TopBottom) => Icon::Rows2,
        Command::Symmetry(Symmetry::Both) => Icon::Grid2x2,
        Command::Symmetry(Symmetry::HalfTurn) => Icon::RefreshCw,
        Command::DuplicateLevel => Icon::CopyPlus,
        Command::Lab(LabCommand::WatchLoss) => Icon::Eye,
        Command::Lab(LabCommand::SaveReport) => Icon::FileText,
        Command::Lab(LabCommand::Suggest) => Icon::Sparkles,
        Command::Resize => Icon::Scaling,
        Command::ZoomToFit => Icon::Maximize,
        Command::Play | Command::Proceed => Icon::Play,
        Command::Stop => Icon::Pencil,
        Command::Pause => Icon::Pause,
        Command::Restart => Icon::RotateCcw,
        Command::StepBack => Icon::StepBack,
        Command::Step => Icon::StepForward,
        Command::Slower => Icon::Rewind,
        Command::Faster => Icon::FastForward,
        Command::TakeOver => Icon::Gamepad2,
        Command::SaveReplay => Icon::Download,
        Command::SaveGif => Icon::Film,
        Command::Host => Icon::Users,
        Command::Controls => Icon::Keyboard,
        _ => return None,
    })
}
