//! Everything about a heap but its items.

use crate::common::item::{Face, Item};
use crate::common::settings::Settings;

use crate::heap::array::{Method, Mistake};
use crate::script::{JudgeFormat, Records};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Setup {
    /// What the user asked for. An exercise overrides some of it for as long as it runs.
    pub chosen: Settings,
    pub judge: Option<&'static JudgeFormat>,
    pub mistake: Option<Mistake>,
}

impl From<Settings> for Setup {
    fn from(chosen: Settings) -> Self {
        Self { chosen, judge: None, mistake: None }
    }
}

impl Setup {
    /// The settings in force.
    pub fn settings(self) -> Settings {
        self.judge.map_or(self.chosen, |judge| (judge.arrange)(self.chosen.binary()))
    }

    pub fn method(self) -> Method {
        let settings = self.settings();
        Method {
            arity: settings.arity,
            library: settings.like,
            mistake: self.mistake,
            counts_from_zero: settings.index(0) == 0,
            kind: settings.kind,
        }
    }

    pub fn records(self) -> Option<&'static Records> {
        self.judge?.records.as_ref()
    }

    /// The text drawn for an item, which shows whatever decides its order. `has_notes` says that some
    /// item has a second line, in which case every label goes below its key so that the tree looks
    /// uniform.
    pub fn face(self, item: &Item, has_notes: bool) -> Face {
        if let Some(records) = self.records() {
            return (records.face)(item);
        }
        let mut face = item.face(has_notes);
        if self.settings().fifo {
            face.note = format!("{} #{}", face.note, item.arrival()).trim_start().into();
        }
        face
    }
}
