use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::JsValue;

/// An error as JSON text, which the JavaScript side makes into an exception.
pub struct Failure(String);

pub type Outcome<T = String> = Result<T, Failure>;

impl Failure {
    pub fn invalid(message: &str) -> Self {
        Self(format!(r#"{{"kind": "invalid", "message": {}}}"#, text(&message)))
    }
}

impl From<polyturn::Error> for Failure {
    fn from(error: polyturn::Error) -> Self {
        Self(text(&error))
    }
}

impl From<Failure> for JsValue {
    fn from(failure: Failure) -> Self {
        failure.0.into()
    }
}

pub fn text(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("every key is a string")
}

/// `what` names the argument in an error.
pub fn parse<T: DeserializeOwned>(json: &str, what: &str) -> Outcome<T> {
    serde_json::from_str(json).map_err(|error| Failure::invalid(&format!("{what}: {error}")))
}
