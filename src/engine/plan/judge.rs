//! Planning the commands of the judged exercises.

use super::Planner;
use crate::engine::refusal::{Planned, Refusal};
use crate::engine::task::NoOp;
use crate::engine::{Op, Reply, ResetReason, Setup};
use crate::script::{JudgeCommand, JudgeFormat, JudgeRequest};

impl Planner<'_> {
    pub(super) fn judge(&mut self, command: &JudgeCommand) -> Planned {
        match command {
            JudgeCommand::Request(judge, request) => self.request(judge, request)?,
            JudgeCommand::Drain => self
                .take_out(self.setup.judge.map_or(Reply::Plain, Reply::Judge), self.len().max(1)),
            JudgeCommand::KeepQueue => self.push(NoOp::KeepsQueue),
        }
        Ok(())
    }

    fn request(&mut self, judge: &'static JudgeFormat, request: &JudgeRequest) -> Planned {
        if self.setup.judge != Some(judge) || self.is_all_sorted() {
            if self.len() > 0 {
                return Err(Refusal::QueueNotEmpty(judge, self.len()).into());
            }
            self.reset(Setup { judge: Some(judge), ..self.setup }, ResetReason::Exercise);
            if let JudgeRequest::Announce(_) = request {
                return Ok(());
            }
        }
        match request {
            JudgeRequest::Enter(item) if judge.records.is_none() => {
                self.insert(std::slice::from_ref(item))?;
            }
            JudgeRequest::Enter(item) => {
                self.warn_of_flaw(self.heap);
                self.drop_sorted();
                self.room_for(1, 0)?;
                self.bring(std::slice::from_ref(item), Op::Insert);
            }
            JudgeRequest::Serve => self.take_out(Reply::Judge(judge), 1),
            JudgeRequest::ServeSilently => self.take_out(Reply::Silent, 1),
            JudgeRequest::Announce(_) => self.push(NoOp::MoreOperations),
        }
        Ok(())
    }
}
