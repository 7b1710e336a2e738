//! Which loops a sift runs. The pseudocode and the questions read the same [`Route`] that the heap
//! follows, so they cannot disagree with it.

/// Which directions a sift tries, in which order, and with which loops.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Route {
    Up(Rise),
    Down(Sink),
    UpElseDown(Rise, Sink),
    DownElseUp(Sink, Rise),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rise {
    Textbook,
    Once,
    WrongParent,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sink {
    Textbook,
    RightOnTie,
    PastEquals,
    /// Sinks to a leaf and climbs back. The name says which child is taken on a tie.
    DiveLeft,
    DiveRight,
    Once,
    LeftOnly,
    SkipsLast,
}

impl Sink {
    pub fn dives(self) -> bool {
        matches!(self, Self::DiveLeft | Self::DiveRight)
    }

    /// Which of two equal children the sift-down takes.
    pub fn side(self) -> &'static str {
        if matches!(self, Self::RightOnTie | Self::DiveRight) { "right" } else { "left" }
    }
}

impl Route {
    pub fn rise(self) -> Option<Rise> {
        match self {
            Self::Up(rise) | Self::UpElseDown(rise, _) | Self::DownElseUp(_, rise) => Some(rise),
            Self::Down(_) => None,
        }
    }

    pub fn sink(self) -> Option<Sink> {
        match self {
            Self::Down(sink) | Self::UpElseDown(_, sink) | Self::DownElseUp(sink, _) => Some(sink),
            Self::Up(_) => None,
        }
    }
}
