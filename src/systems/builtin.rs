//! The files under `data/` that the library carries. They go through the same readers as any other.

use crate::error::{Error, ErrorKind, Result};
use crate::escape::quoted;
use crate::kicks::RotationSystem;
use crate::piece::PieceSet;

macro_rules! systems {
    ($($name:literal),*) => {
        [$(($name, include_str!(concat!("../../data/systems/", $name, ".json")))),*]
    };
}

const SYSTEMS: [(&str, &str); 13] = systems!(
    "srs",
    "srs-plus",
    "srs-x",
    "srs-arika",
    "ars",
    "ars-tgm3",
    "sega",
    "nes",
    "game-boy",
    "asc",
    "dtet",
    "atari",
    "cultris2"
);

const SETS: [(&str, &str); 2] = [
    ("tetrominoes", include_str!("../../data/tetrominoes.json")),
    ("pentominoes", include_str!("../../data/pentominoes.json")),
];

impl RotationSystem {
    /// A built-in system, such as `srs`, `ars` or `nes`, in any letter case.
    ///
    /// # Errors
    ///
    /// If `name` is not one of [`builtin_names`](Self::builtin_names).
    pub fn builtin(name: &str) -> Result<Self> {
        let system = Self::read(Self::builtin_json(name)?.as_bytes())?;
        Ok(Self { source: system.name.as_str().into(), ..system })
    }

    /// The names of the built-in systems.
    ///
    /// ```
    /// assert!(polyturn::RotationSystem::builtin_names().any(|name| name == "game-boy"));
    /// ```
    pub fn builtin_names() -> impl Iterator<Item = &'static str> + Clone {
        SYSTEMS.iter().map(|system| system.0)
    }

    /// The file of a built-in system, to start your own from.
    ///
    /// # Errors
    ///
    /// As [`builtin`](Self::builtin).
    ///
    /// ```
    /// assert!(polyturn::RotationSystem::builtin_json("srs")?.contains("\"0>R"));
    /// # Ok::<(), polyturn::Error>(())
    /// ```
    pub fn builtin_json(name: &str) -> Result<&'static str> {
        let system = SYSTEMS.iter().find(|system| system.0.eq_ignore_ascii_case(name.trim()));
        system.map(|system| system.1).ok_or_else(|| {
            let names: Vec<&str> = Self::builtin_names().collect();
            Error::new(ErrorKind::NotFound, format!("there is no built-in system {}", quoted(name)))
                .with_help(format!("the built-in ones are {}", names.join(", ")))
        })
    }
}

impl PieceSet {
    /// The JSON Schema of the native piece file.
    ///
    /// ```
    /// assert!(polyturn::PieceSet::SCHEMA.contains("\"origin_cell\""));
    /// ```
    pub const SCHEMA: &'static str = include_str!("../../data/schema.json");

    /// The file of `tetrominoes`, `pentominoes` or a [built-in system](RotationSystem::builtin_names).
    pub fn builtin_json(name: &str) -> Option<&'static str> {
        SETS.iter()
            .chain(&SYSTEMS)
            .find(|set| set.0.eq_ignore_ascii_case(name.trim()))
            .map(|set| set.1)
    }

    /// The seven tetrominoes as outlines, each with the origin that modern games turn it about.
    ///
    /// ```
    /// assert_eq!(polyturn::PieceSet::tetrominoes().get("I").unwrap().origin(), [2, 2].into());
    /// ```
    pub fn tetrominoes() -> Self {
        Self::from_json(SETS[0].1).unwrap_or_default()
    }

    /// The twelve pentominoes as rows, named by the letters that they look like.
    ///
    /// ```
    /// let set = polyturn::PieceSet::pentominoes();
    /// assert_eq!(set.pieces().iter().map(|piece| piece.area()).sum::<f64>(), 60.0);
    /// ```
    pub fn pentominoes() -> Self {
        Self::from_json(SETS[1].1).unwrap_or_default()
    }
}
