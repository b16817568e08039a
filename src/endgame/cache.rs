//! Tables on disk: a folder for each rule set and its options, with a gzip file for each material.
//!
//! A file's first line names it, and gzip's CRC-32 covers that and the values. A file that fails
//! either check counts as missing. Each is written once it is solved, so a build that is stopped
//! goes on from there.

use std::{
    fs::{self, File},
    io::{self, Read, Write},
    path::{Path, PathBuf},
    sync::Arc,
};

use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use rayon::prelude::*;
use strum::IntoEnumIterator;

use super::{BuildError, Stage, Tables, index::Material};
use crate::{
    formats::disk,
    progress::Progress,
    rules::{Priority, Rules},
};

const VERSION: u32 = 2;

pub fn folder() -> Option<PathBuf> {
    Some(dirs::cache_dir()?.join("dama").join("endgames"))
}

#[derive(Debug)]
pub struct Obtained {
    pub tables: Tables,
    /// Why newly built tables could not be kept for next time.
    pub not_cached: Option<io::Error>,
}

/// Extends `tables` towards `wanted` with the stages that are whole on disk. Builds nothing.
pub fn load(folder: Option<&Path>, mut tables: Tables, wanted: Stage) -> Tables {
    for stage in tables.missing_up_to(wanted) {
        let mut more = tables.clone();
        more.read_stage(folder, stage);
        let materials = Material::of_stage(stage, &more.rules);
        if !materials.into_iter().all(|material| more.has(material)) {
            break;
        }
        more.stage = Some(stage);
        tables = more;
    }
    tables
}

/// Extends `tables` up to `wanted`, from disk or by building.
pub fn obtain(
    folder: Option<&Path>,
    tables: Tables,
    wanted: Stage,
    progress: &Progress,
) -> Result<Obtained, BuildError> {
    // Threads of their own, so that a review never queues behind the tables.
    match rayon::ThreadPoolBuilder::new().build() {
        Ok(pool) => pool.install(|| tables.extend(folder, wanted, progress)),
        Err(_) => tables.extend(folder, wanted, progress),
    }
}

impl Tables {
    fn missing_up_to(&self, wanted: Stage) -> Vec<Stage> {
        let wanted = wanted.min(Stage::last(&self.rules));
        Stage::iter()
            .filter(|&stage| Some(stage) > self.stage && stage <= wanted)
            .collect()
    }

    fn has(&self, material: Material) -> bool {
        self.by_material[material.key()].is_some()
    }

    fn extend(
        mut self,
        folder: Option<&Path>,
        wanted: Stage,
        progress: &Progress,
    ) -> Result<Obtained, BuildError> {
        let missing = self.missing_up_to(wanted);
        let materials = missing
            .iter()
            .flat_map(|&stage| Material::of_stage(stage, &self.rules));
        progress.begin(materials.map(|material| self.index.places(material)).sum());
        let mut not_cached = None;
        for stage in missing {
            self.read_stage(folder, stage);
            for material in Material::of_stage(stage, &self.rules) {
                if !self.has(material) {
                    let solved = self.solve(material, progress)?;
                    let write = |(material, values): &(_, Vec<u8>)| {
                        self.write(folder?, *material, values).err()
                    };
                    let faults: Vec<_> = solved.par_iter().filter_map(write).collect();
                    not_cached = not_cached.or(faults.into_iter().next());
                    for (material, values) in solved {
                        self.by_material[material.key()] = Some(Arc::new(values));
                    }
                }
                progress.advance(self.index.places(material));
            }
            self.stage = Some(stage);
        }
        Ok(Obtained {
            tables: self,
            not_cached,
        })
    }

    fn file_name(&self, material: Material) -> String {
        // Every field is named, so that a new option cannot be left out of the name.
        let Rules {
            set,
            blocked,
            captures,
            priority,
            men: _,
        } = self.rules;
        let (set, material) = (set.name, material.name());
        let priority = match priority {
            Priority::None => "",
            Priority::King => "-king",
        };
        format!("{set}-{captures}{priority}-{blocked}-v{VERSION}/{material}.gz")
    }

    fn header(&self, material: Material) -> String {
        format!("dama endgames {}\n", self.file_name(material))
    }

    fn read_stage(&mut self, folder: Option<&Path>, stage: Stage) {
        let read = |material| Some((material, self.read(folder?, material)?));
        let found: Vec<_> = Material::of_stage(stage, &self.rules)
            .into_par_iter()
            .filter_map(read)
            .collect();
        for (material, values) in found {
            self.by_material[material.key()] = Some(Arc::new(values));
        }
    }

    fn read(&self, folder: &Path, material: Material) -> Option<Vec<u8>> {
        let mut file = GzDecoder::new(File::open(folder.join(self.file_name(material))).ok()?);
        let (expected, places) = (self.header(material), self.index.places(material));
        let mut header = vec![0; expected.len()];
        file.read_exact(&mut header).ok()?;
        let mut values = Vec::with_capacity(places + 1);
        file.take(places as u64 + 1).read_to_end(&mut values).ok()?;
        (header == expected.as_bytes() && values.len() == places).then_some(values)
    }

    fn write(&self, folder: &Path, material: Material, values: &[u8]) -> io::Result<()> {
        let path = folder.join(self.file_name(material));
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        let mut packed = GzEncoder::new(Vec::new(), Compression::new(3));
        packed.write_all(self.header(material).as_bytes())?;
        packed.write_all(values)?;
        disk::write_atomically(&path, &packed.finish()?)
    }
}
