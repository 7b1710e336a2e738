//! The topics that `help` lists the commands under.

use strum::{IntoStaticStr, VariantArray};

/// No topic has the name of a command, since `help` takes either.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum HelpTopic {
    Keys,
    Basics,
    Sifting,
    Presenting,
    Listings,
    Looking,
    Heaps,
    Applications,
    Questions,
    Exams,
    Prompt,
    Judges,
}

impl HelpTopic {
    pub fn summary(self) -> &'static str {
        match self {
            Self::Keys => "all the ways to step and to look around",
            Self::Basics => "deleting, updating, and other kinds of heap",
            Self::Sifting => "one sift or swap, and checking heap order",
            Self::Presenting => "captions, slides, notes and the clicker",
            Self::Listings => "code beside the heap, and recorded runs",
            Self::Looking => "walks, ranges, heights and depths",
            Self::Heaps => "several heaps at once, and melding",
            Self::Applications => "Dijkstra, Prim and Huffman",
            Self::Questions => "asking the class, practice and mistakes",
            Self::Exams => "exam questions, and measured costs",
            Self::Prompt => "opening, saving, exporting and editing",
            Self::Judges => "the commands of three judged exercises",
        }
    }
}
