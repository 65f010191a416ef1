//! The Hive releases and engines that hivetune models.

use std::fmt;
use std::str::FromStr;

use serde::Serialize;

macro_rules! releases {
    ($($name:ident = ($major:literal, $minor:literal) judged by $judge:literal,)*) => {
        /// A line of Hive whose settings are known. `estimate/quirks.rs` has the differences between their planners.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Release {
            $(#[doc = concat!("Checked against ", $judge, ".")] $name,)*
        }

        impl Release {
            /// Oldest first.
            pub(crate) const ALL: [Release; [$($major),*].len()] = [$(Release::$name),*];

            fn number(self) -> (u32, u32) {
                [$(($major, $minor)),*][self as usize]
            }

            /// The table of its settings that `lab/record keys` has written.
            pub(crate) fn keys(self) -> &'static str {
                [$(include_str!(concat!("../../data/keys-", $major, ".", $minor, ".tsv"))),*][self as usize]
            }
        }
    };
}

releases! {
    V1_2 = (1, 2) judged by "1.2.2",
    V2_1 = (2, 1) judged by "2.1.1",
    V2_3 = (2, 3) judged by "2.3.10",
    V3_1 = (3, 1) judged by "3.1.3",
    V4_0 = (4, 0) judged by "4.0.1",
    V4_1 = (4, 1) judged by "4.1.0",
    V4_2 = (4, 2) judged by "4.2.0",
}

impl Release {
    /// Older releases have their own settings and defaults, and this one's planner.
    pub(crate) const OLDEST_MIRRORED: Release = Release::V2_3;

    pub(crate) fn is_mirrored(self) -> bool {
        self >= Self::OLDEST_MIRRORED
    }

    pub(crate) fn has_engine(self, engine: Engine) -> bool {
        engine != Engine::Spark || self < Release::V4_0
    }

    /// The first of that major version that is not older, or else the last before it.
    fn nearest(major: u32, minor: u32) -> Self {
        let later = Self::ALL.into_iter().find(|it| it.number().0 == major && it.number().1 >= minor);
        later.or(Self::ALL.into_iter().rfind(|it| it.number().0 <= major)).unwrap_or(Self::ALL[0])
    }
}

impl fmt::Display for Release {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (major, minor) = self.number();
        write!(f, "{major}.{minor}")
    }
}

/// A version as a user or a metastore names it, with the release that stands in for it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HiveVersion {
    text: String,
    release: Release,
    is_modelled: bool,
    is_vendor_build: bool,
}

impl HiveVersion {
    /// The modelled release that is nearest to this version.
    pub fn release(&self) -> Release {
        self.release
    }

    /// Whether this is one of the modelled lines, at any patch level.
    pub(crate) fn is_modelled(&self) -> bool {
        self.is_modelled
    }

    /// Vendors number their builds like `3.1.3000.7.1.7.0-551` or `3.1.3-amzn-2`, and patch the planner.
    pub(crate) fn is_vendor_build(&self) -> bool {
        self.is_vendor_build
    }
}

impl From<Release> for HiveVersion {
    fn from(release: Release) -> Self {
        Self { text: release.to_string(), release, is_modelled: true, is_vendor_build: false }
    }
}

impl FromStr for HiveVersion {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim();
        let parts: Vec<&str> = text.split(['.', '-']).collect();
        let number = |at: usize| parts.get(at).map(|part| part.parse::<u32>());
        let (Some(Ok(major)), None | Some(Ok(_))) = (number(0), number(1)) else {
            return Err(format!("`{text}` is not a Hive version; write it like 2.3, 3.1.3 or 4.0"));
        };
        let minor = number(1).and_then(Result::ok);
        // A bare `2` stands for the line that is mirrored.
        let release = Release::nearest(major, minor.unwrap_or(if major == 2 { 3 } else { 0 }));
        let is_preview = parts.get(3).is_some_and(|part| ["alpha", "beta", "SNAPSHOT"].contains(part));
        Ok(Self {
            text: text.to_owned(),
            release,
            is_modelled: (major, minor.unwrap_or(release.number().1)) == release.number(),
            is_vendor_build: (parts.len() > 3 && !is_preview) || matches!(number(2), Some(Ok(100..) | Err(_))),
        })
    }
}

impl fmt::Display for HiveVersion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// What runs Hive's jobs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Engine {
    /// Hadoop MapReduce.
    #[serde(rename = "mr")]
    MapReduce,
    /// Apache Tez.
    Tez,
    /// Hive on Spark, which Hive 4 dropped.
    Spark,
}

impl Engine {
    /// The value of `hive.execution.engine`.
    pub(crate) fn key(self) -> &'static str {
        match self {
            Engine::MapReduce => "mr",
            Engine::Tez => "tez",
            Engine::Spark => "spark",
        }
    }
}

impl FromStr for Engine {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        [Engine::MapReduce, Engine::Tez, Engine::Spark]
            .into_iter()
            .find(|engine| engine.key().eq_ignore_ascii_case(text.trim()))
            .ok_or_else(|| format!("`{text}` is not an engine; choose mr, tez or spark"))
    }
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Engine::MapReduce => "MapReduce",
            Engine::Tez => "Tez",
            Engine::Spark => "Spark",
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn versions_map_to_the_nearest_release() {
        for (text, release, modelled, vendor) in [
            ("2.3.10", Release::V2_3, true, false),
            ("3", Release::V3_1, true, false),
            ("4.0.0-beta-1", Release::V4_0, true, false),
            ("3.0.0", Release::V3_1, false, false),
            ("4", Release::V4_0, true, false),
            ("4.1.0", Release::V4_1, true, false),
            ("4.2.0", Release::V4_2, true, false),
            ("4.3.0-SNAPSHOT", Release::V4_2, false, false),
            ("5.0", Release::V4_2, false, false),
            ("0.14.0", Release::V1_2, false, false),
            ("1.1.0-cdh5.16.2", Release::V1_2, false, true),
            ("1.2.1000.2.6.5.0-292", Release::V1_2, true, true),
            ("2", Release::V2_3, true, false),
            ("2.0.1", Release::V2_1, false, false),
            ("2.1.1-cdh6.3.2", Release::V2_1, true, true),
            ("2.2.0", Release::V2_3, false, false),
            ("3.1.3-amzn-2", Release::V3_1, true, true),
            ("3.1.3000", Release::V3_1, true, true),
        ] {
            let version: HiveVersion = text.parse().unwrap();
            assert_eq!((version.release, version.is_modelled, version.is_vendor_build), (release, modelled, vendor));
        }
        assert!("latest".parse::<HiveVersion>().is_err());
    }
}
