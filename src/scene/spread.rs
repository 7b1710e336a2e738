//! Labels in one row, moved apart until none covers another.

/// Returns where each label starts. `labels` gives each one's wanted centre and its width, from left to
/// right. Labels that would be nearer than `gap` are moved as a group, by as little as possible on average,
/// and stay within `room` if they fit there.
pub fn spread(labels: &[(usize, usize)], gap: usize, room: usize) -> Vec<usize> {
    let mut runs: Vec<Run> = Vec::new();
    for &(centre, width) in labels {
        let wanted = centre.cast_signed() - (width / 2).cast_signed();
        let mut run = Run { count: 1, width, wanted };
        while let Some(before) =
            runs.pop_if(|before| before.start(room) + before.width + gap > run.start(room))
        {
            let offset = before.width + gap;
            run = Run {
                count: before.count + run.count,
                width: offset + run.width,
                wanted: before.wanted + run.wanted - (offset * run.count).cast_signed(),
            };
        }
        runs.push(run);
    }
    let (mut labels, mut starts) = (labels.iter(), Vec::new());
    for run in runs {
        labels.by_ref().take(run.count).fold(run.start(room), |start, (_, width)| {
            starts.push(start);
            start + width + gap
        });
    }
    starts
}

/// A group of adjacent labels that are moved together.
struct Run {
    count: usize,
    width: usize,
    /// The sum, over the group's labels, of where the group would start if that label had its wanted position.
    wanted: isize,
}

impl Run {
    fn start(&self, room: usize) -> usize {
        let mean = usize::try_from(self.wanted).unwrap_or(0) / self.count;
        mean.min(room.saturating_sub(self.width))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::spread;
    use crate::testing::seeded;

    #[test]
    fn only_labels_that_meet_are_moved() {
        assert_eq!(spread(&[(2, 1), (20, 7), (24, 7), (39, 5)], 1, 40), [2, 15, 23, 35]);
    }

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn labels_that_fit_stay_apart_and_inside(
            mut labels in prop::collection::vec((0..60_usize, 1..10_usize), 1..7),
        ) {
            labels.sort_unstable();
            let mut free = 0;
            for (start, (_, width)) in spread(&labels, 1, 60).into_iter().zip(labels) {
                prop_assert!(start >= free && start + width <= 60);
                free = start + width + 1;
            }
        }
    }
}
