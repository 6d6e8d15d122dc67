//! Headless Chromium, driven through its debugging pipe so that keys and clicks are real ones.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

const FLAGS: &str = "--headless --no-sandbox --disable-gpu --disable-quic --disable-dev-shm-usage --no-first-run \
    --disable-background-networking --disable-component-update --disable-sync --remote-debugging-pipe";

pub struct Chromium {
    process: Child,
    replies: BufReader<ChildStdout>,
    folder: TempDir,
    session: Option<Value>,
    calls: u64,
    /// The last navigation to finish loading.
    loaded: Value,
}

impl Chromium {
    pub fn start() -> Self {
        let folder = tempfile::tempdir().unwrap();
        // Chromium reads commands from descriptor 3 and answers on 4.
        let script = format!("exec chromium {FLAGS} --user-data-dir=profile 3<&0 4>&1 </dev/null >log 2>&1");
        let mut shell = Command::new("sh");
        shell.args(["-c", &script]).current_dir(&folder).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut process = shell.spawn().unwrap();
        let replies = BufReader::new(process.stdout.take().unwrap());
        let mut browser = Self { process, replies, folder, session: None, calls: 0, loaded: Value::Null };
        let tab = browser.call("Target.createTarget", &json!({"url": "about:blank"}))["targetId"].take();
        let mut attached = browser.call("Target.attachToTarget", &json!({"targetId": tab, "flatten": true}));
        browser.session = Some(attached["sessionId"].take());
        for domain in ["Page", "Runtime", "Log", "Network"] {
            browser.call(&format!("{domain}.enable"), &json!({}));
        }
        browser.call("Page.setLifecycleEventsEnabled", &json!({"enabled": true}));
        browser.resize(1400, 900);
        browser
    }

    /// Opens a file with this name and text, and waits until it has been drawn.
    pub fn open(&mut self, name: &str, text: &str) {
        let path = self.folder.path().join(name);
        std::fs::write(&path, text).unwrap();
        let navigation = self.call("Page.navigate", &json!({"url": format!("file://{}", path.display())}));
        assert!(navigation["errorText"].is_null(), "{navigation}");
        while self.loaded != navigation["loaderId"] {
            self.receive();
        }
        self.wait_until("document.readyState === 'complete'");
    }

    pub fn resize(&mut self, width: u32, height: u32) {
        let screen = json!({"width": width, "height": height, "deviceScaleFactor": 1, "mobile": false});
        self.call("Emulation.setDeviceMetricsOverride", &screen);
    }

    /// The value of a script expression, in which `all(selector)` is an array of elements.
    pub fn eval(&mut self, expression: &str) -> Value {
        let script = format!("{{ const all = (s) => [...document.querySelectorAll(s)]; ({expression}) }}");
        let request = json!({"expression": script, "returnByValue": true, "awaitPromise": true});
        let mut reply = self.call("Runtime.evaluate", &request);
        assert!(reply["exceptionDetails"].is_null(), "{expression}: {reply}");
        reply["result"]["value"].take()
    }

    pub fn wait_until(&mut self, condition: &str) {
        let next_frame = format!("new Promise(requestAnimationFrame).then(() => {condition})");
        assert!((0..3000).any(|_| self.eval(&next_frame) == true), "never true: {condition}");
    }

    /// The texts of the matching elements.
    pub fn texts(&mut self, selector: &str) -> Vec<String> {
        serde_json::from_value(self.eval(&format!("all('{selector}').map((element) => element.textContent)"))).unwrap()
    }

    pub fn press(&mut self, key: &str) {
        for kind in ["keyDown", "keyUp"] {
            self.call("Input.dispatchKeyEvent", &json!({"type": kind, "key": key}));
        }
    }

    pub fn click(&mut self, selector: &str) {
        let bounds = self.eval(&format!("all('{selector}')[0].getBoundingClientRect().toJSON()"));
        let middle =
            |low: &str, high: &str| f64::midpoint(bounds[low].as_f64().unwrap(), bounds[high].as_f64().unwrap());
        let (x, y) = (middle("left", "right"), middle("top", "bottom"));
        for kind in ["mousePressed", "mouseReleased"] {
            let event = json!({"type": kind, "x": x, "y": y, "button": "left", "clickCount": 1});
            self.call("Input.dispatchMouseEvent", &event);
        }
    }

    /// Sends a command and waits for its result.
    fn call(&mut self, method: &str, parameters: &Value) -> Value {
        self.calls += 1;
        let mut command = json!({"id": self.calls, "method": method, "params": parameters});
        if let Some(session) = &self.session {
            command["sessionId"] = session.clone();
        }
        // If the browser has gone, the next read says why.
        let _ = self.process.stdin.as_ref().unwrap().write_all(format!("{command}\0").as_bytes());
        loop {
            let mut message = self.receive();
            if message["id"] == self.calls {
                return message["result"].take();
            }
        }
    }

    /// The next message. Any error in the page, or request beyond its file, fails the test.
    fn receive(&mut self) -> Value {
        let mut bytes = Vec::new();
        self.replies.read_until(0, &mut bytes).unwrap();
        let log = || std::fs::read_to_string(self.folder.path().join("log")).unwrap_or_default();
        assert!(bytes.pop().is_some(), "chromium is missing, or has stopped: {}", log());
        let message: Value = serde_json::from_slice(&bytes).unwrap();
        let is_fault = match message["method"].as_str() {
            Some("Runtime.exceptionThrown" | "Page.javascriptDialogOpening" | "Inspector.targetCrashed") => true,
            Some("Log.entryAdded") => message["params"]["entry"]["level"] == "error",
            Some("Network.requestWillBeSent") => message["params"]["type"] != "Document",
            _ => !message["error"].is_null(),
        };
        assert!(!is_fault, "{message}");
        if message["method"] == "Page.lifecycleEvent" && message["params"]["name"] == "load" {
            self.loaded = message["params"]["loaderId"].clone();
        }
        message
    }
}

impl Drop for Chromium {
    fn drop(&mut self) {
        // Closing the pipe ends the browser, and waiting closes it.
        let _ = self.process.wait();
    }
}
