//! Tables on disk: one gzip file for each stage and set of options.
//!
//! The first line names the version and the options, and gzip's CRC-32 covers it and the values.
//! A file that fails either check counts as missing.

use std::{
    fs::{self, File},
    io::{self, Read, Write},
    path::{Path, PathBuf},
};

use flate2::{Compression, read::GzDecoder, write::GzEncoder};

use super::{Stage, Tables, index::Material};
use crate::{formats::disk, progress::Progress, rules::Rules};

const VERSION: u32 = 1;
const STAGES: [Stage; 2] = [Stage::FourPieces, Stage::FiveKings];

pub fn folder() -> Option<PathBuf> {
    Some(dirs::cache_dir()?.join("dama").join("endgames"))
}

#[derive(Debug)]
pub struct Obtained {
    pub tables: Tables,
    /// Why newly built tables could not be kept for next time.
    pub not_cached: Option<io::Error>,
}

/// The tables that are already on disk. Builds nothing.
pub fn load(folder: Option<&Path>, rules: &Rules) -> Tables {
    let mut tables = Tables::empty(rules);
    for stage in STAGES {
        match folder.and_then(|folder| tables.read_stage(folder, stage)) {
            Some(more) => tables = more,
            None => break,
        }
    }
    tables
}

/// Extends `tables` up to `wanted`, from disk or by building. Returns `None` if cancelled.
pub fn obtain(
    folder: Option<&Path>,
    mut tables: Tables,
    wanted: Stage,
    progress: &Progress,
) -> Option<Obtained> {
    let present = tables.stage;
    let missing = || {
        STAGES
            .into_iter()
            .filter(|&stage| Some(stage) > present && stage <= wanted)
    };
    progress.begin(missing().map(Stage::places).sum());
    let mut not_cached = None;
    for stage in missing() {
        if let Some(more) = folder.and_then(|folder| tables.read_stage(folder, stage)) {
            tables = more;
            progress.advance(stage.places());
        } else {
            // Threads of their own, so that a review never queues behind the tables.
            tables = match rayon::ThreadPoolBuilder::new().build() {
                Ok(pool) => pool.install(|| tables.build(stage, progress)),
                Err(_) => tables.build(stage, progress),
            }?;
            not_cached = folder.and_then(|folder| tables.write_stage(folder, stage).err());
        }
    }
    Some(Obtained { tables, not_cached })
}

impl Tables {
    fn file_name(&self, stage: Stage) -> String {
        let stage = if stage == Stage::FourPieces {
            "four-pieces"
        } else {
            "five-kings"
        };
        format!(
            "{stage}-{}-{}-v{VERSION}.gz",
            self.rules.captures, self.rules.blocked
        )
    }

    fn header(&self, stage: Stage) -> String {
        format!("dama endgames {}\n", self.file_name(stage))
    }

    fn read_stage(&self, folder: &Path, stage: Stage) -> Option<Self> {
        let header = self.header(stage);
        let length = header.len() + stage.places();
        let mut bytes = Vec::with_capacity(length + 1);
        let file = File::open(folder.join(self.file_name(stage))).ok()?;
        GzDecoder::new(file)
            .take(length as u64 + 1)
            .read_to_end(&mut bytes)
            .ok()?;
        let mut rest = bytes
            .strip_prefix(header.as_bytes())
            .filter(|_| bytes.len() == length)?;
        let mut tables = Self {
            stage: Some(stage),
            ..self.clone()
        };
        for material in Material::of_stage(stage) {
            let values = rest.split_off(..material.places())?;
            tables.by_material[material.key()] =
                Some(values.iter().map(|&byte| byte as i8).collect());
        }
        Some(tables)
    }

    fn write_stage(&self, folder: &Path, stage: Stage) -> io::Result<()> {
        let mut packed = GzEncoder::new(Vec::new(), Compression::new(3));
        packed.write_all(self.header(stage).as_bytes())?;
        for material in Material::of_stage(stage) {
            let values = self.by_material[material.key()]
                .as_deref()
                .unwrap_or_default();
            packed.write_all(&values.iter().map(|&value| value as u8).collect::<Vec<_>>())?;
        }
        fs::create_dir_all(folder)?;
        disk::write_atomically(&folder.join(self.file_name(stage)), &packed.finish()?)
    }
}
