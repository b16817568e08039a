//! The actions that store, copy or replace the game.

use enum_iterator::Sequence;
use strum::IntoStaticStr;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Sequence, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum StorageAction {
    PlayAgain,
    BackToStudy,
    RecentGames,
    ChooseEncoding,
    Save,
    SaveAs,
    AddToCollection,
    ExportPdn,
    ExportPng,
    ExportSvg,
    CopyGame,
    CopyPosition,
}
