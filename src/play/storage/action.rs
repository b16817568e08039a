//! The actions that store, copy or replace the game.

use enum_iterator::Sequence;
use strum::IntoStaticStr;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Sequence, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum StorageAction {
    PlayAgain,
    BackToStudy,
    ChooseEncoding,
    Save,
    SaveAs,
    ExportPdn,
    ExportPng,
    ExportSvg,
    ExportPdf,
    Print,
    CopyGame,
    CopyPosition,
}
