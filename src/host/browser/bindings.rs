//! The functions that the web page's JavaScript can call. `web/heapstep.d.ts` declares their types.

use std::time::Duration;

use wasm_bindgen::prelude::*;

use crate::common::limits::INPUT_BYTES;
use crate::common::named::Named;
use crate::heap::Kind;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
}

#[wasm_bindgen]
pub struct Tab(super::BrowserTab);

#[wasm_bindgen]
impl Tab {
    #[wasm_bindgen(constructor)]
    pub fn new(seed: u32) -> Self {
        Self(super::BrowserTab::new(|| Duration::from_secs_f64(now() / 1000.0), seed.into()))
    }

    /// How many bytes of a file the page should read: the size limit plus one, to detect a larger file.
    #[wasm_bindgen(js_name = mostBytes)]
    pub fn most_bytes() -> usize {
        INPUT_BYTES + 1
    }

    pub fn take(&mut self, message: &str) -> Result<bool, JsError> {
        Ok(self.0.take(serde_json::from_str(message)?))
    }

    pub fn receive(&mut self, name: String, bytes: Vec<u8>) {
        self.0.receive(name, bytes);
    }

    #[wasm_bindgen(js_name = holdRecords)]
    pub fn hold_records(&self, stored: &str) -> Result<(), JsError> {
        self.0.host.records.stored.replace(serde_json::from_str(stored)?);
        Ok(())
    }

    #[wasm_bindgen(js_name = changedRecords)]
    pub fn changed_records(&self) -> Result<String, JsError> {
        Ok(serde_json::to_string(&self.0.host.records.changes.take())?)
    }

    pub fn snapshot(&self) -> String {
        self.0.snapshot()
    }

    pub fn update(&mut self) -> Result<String, JsError> {
        Ok(serde_json::to_string(&self.0.update())?)
    }

    pub fn kinds() -> Vec<String> {
        Kind::names().map(Into::into).collect()
    }
}
