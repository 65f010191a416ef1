//! Why Glue did not answer a call. The codes are those of AWS's reference, for these calls and for all services.

use reqwest::StatusCode;
use serde::Deserialize;

use super::Action;
use crate::base::secret::redact_text;
use crate::metastore::Fault;

#[derive(Debug, PartialEq)]
pub enum Refusal {
    NotFound,
    Invalid(String),
    Throttled,
    /// Glue itself has failed, and may not the next time.
    Passing(String),
    /// A failure that is not in Glue's form, from a proxy or from a server that only stands in for Glue.
    Foreign(StatusCode),
    Unreachable,
    TimedOut,
    /// The reply broke off, or is not what the call returns.
    Garbled,
    TooLarge,
    NoCredentials,
    Expired,
    /// With the code.
    NotKnown(String),
    Denied(String),
    Other(String),
}

#[derive(Default, Deserialize)]
struct Body {
    #[serde(rename = "__type")]
    code: Option<String>,
    #[serde(alias = "Message")]
    message: Option<String>,
}

impl Refusal {
    /// `header` is `x-amzn-ErrorType`.
    pub fn read(status: StatusCode, header: Option<&str>, body: &[u8]) -> Self {
        let body: Body = serde_json::from_slice(body).unwrap_or_default();
        match body.code.as_deref().or(header) {
            _ if status == StatusCode::TOO_MANY_REQUESTS => Self::Throttled,
            Some(code) => Self::of_code(code, body.message.as_deref(), status.is_server_error()),
            None if status == StatusCode::FORBIDDEN => Self::Denied(status.to_string()),
            None => Self::Foreign(status),
        }
    }

    /// A code may have a namespace before it, and an address after it.
    pub fn of_code(code: &str, message: Option<&str>, is_server_error: bool) -> Self {
        let code = code.split(':').next().unwrap_or(code).rsplit('#').next().unwrap_or(code);
        let code: String = code.chars().filter(char::is_ascii_alphanumeric).take(60).collect();
        let line = redact_text(message.and_then(|it| it.lines().next()).unwrap_or_default());
        let said = format!("{code}: {}", line.chars().take(400).collect::<String>().trim_end_matches('.'));
        match code.trim_end_matches("Exception") {
            "EntityNotFound" => Self::NotFound,
            "InvalidInput" | "Validation" => Self::Invalid(said),
            "Throttling" | "Throttled" | "TooManyRequests" | "RequestLimitExceeded" => Self::Throttled,
            "InternalService"
            | "OperationTimeout"
            | "ResourceNotReady"
            | "FederationSourceRetryable"
            | "RequestTimeout" => Self::Passing(said),
            "ExpiredToken" => Self::Expired,
            // Their messages may quote the request, with its token.
            "UnrecognizedClient"
            | "InvalidClientTokenId"
            | "InvalidSignature"
            | "IncompleteSignature"
            | "SignatureDoesNotMatch"
            | "MissingAuthenticationToken"
            | "RequestExpired" => Self::NotKnown(code),
            "AccessDenied" | "NotAuthorized" => Self::Denied(said),
            "UnknownOperation" | "InvalidAction" => Self::Foreign(StatusCode::NOT_IMPLEMENTED),
            _ if is_server_error => Self::Passing(said),
            _ => Self::Other(said),
        }
    }

    /// How often a call is sent in all that fails in this way each time.
    pub fn tries(&self) -> u32 {
        match self {
            Self::Throttled => u32::MAX,
            Self::Passing(_) | Self::Garbled | Self::Unreachable => 5,
            Self::Foreign(status) if status.is_server_error() => 5,
            Self::Expired | Self::TimedOut => 2,
            _ => 1,
        }
    }

    pub fn into_fault(self, action: Action, timeout: std::time::Duration) -> Fault {
        let (fatal, of_call) =
            (|message| Fault::Glue { message, is_fatal: true }, |message| Fault::Glue { message, is_fatal: false });
        match self {
            Self::TimedOut => Fault::TimedOut { method: action.into(), after: timeout },
            Self::TooLarge => Fault::TooLarge(action.into()),
            Self::Garbled => of_call(format!("the reply to {action} keeps breaking off, or is not Glue's; check for a proxy")),
            Self::Foreign(status) => of_call(format!("{action} got {status}, and not from Glue; check the endpoint, and for a proxy")),
            Self::Passing(said) => of_call(format!("Glue keeps failing at {action} ({said}); try again later")),
            Self::Invalid(said) | Self::Other(said) => of_call(format!("Glue refused {action} ({said})")),
            Self::NotFound => of_call(format!("Glue has no such catalog for {action}; check --catalog")),
            Self::Denied(said) => of_call(format!(
                "you lack the permission glue:{}, or Lake Formation withholds this; ask for it on the catalog, the \
                 database and its tables ({said})",
                action.permission()
            )),
            Self::Throttled => fatal(format!(
                "Glue has throttled {action} for {} s; lower --connections or --max-rps, or raise --timeout",
                timeout.as_secs_f64()
            )),
            Self::Unreachable => fatal("cannot connect; check the region, the endpoint and any proxy".into()),
            Self::NoCredentials => fatal(
                "there are no AWS credentials, or they have expired; set AWS_PROFILE or AWS_ACCESS_KEY_ID, or log in again"
                    .into(),
            ),
            Self::Expired => fatal("your AWS session token has expired; log in again, or renew AWS_SESSION_TOKEN".into()),
            Self::NotKnown(code) => {
                fatal(format!("AWS does not accept your credentials ({code}); check the keys, the region and the clock"))
            }
        }
    }
}
