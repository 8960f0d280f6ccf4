//! serde for the types that a game keeps. Each goes through a plain wire type and is checked as it
//! loads, so that no private field is ever part of a saved game.

/// Implements both traits for `$type`, by way of `$wire`.
macro_rules! through {
    ($(#[$doc:meta])* $type:ty: $wire:ty, $to:expr, $from:expr) => {
        $(#[$doc])*
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let to: fn(&Self) -> $wire = $to;
                to(self).serialize(serializer)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let from: fn($wire) -> Result<Self, crate::error::Error> = $from;
                from(<$wire>::deserialize(deserializer)?).map_err(|error| serde::de::Error::custom(format_args!("{error:#}")))
            }
        }
    };
}

mod files;
mod messages;
mod plain;
mod value;
