//! S3 and its likes, with the keys of Hadoop's S3A connector or the `AWS_` variables.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use futures_util::StreamExt;
use object_store::aws::{AmazonS3, AmazonS3Builder};
use object_store::client::{HttpClient, HttpConnector, HttpError};
use object_store::path::Path;
use object_store::{ClientOptions, ObjectStore, ObjectStoreExt, RetryConfig, RetryError};
use reqwest::redirect::Policy;
use reqwest::{Client, StatusCode, Url};

use super::failure::Failure;
use super::location::{Configuration, authority};
use super::measured::{Measured, add_file, is_hidden};
use super::s3_region;
use crate::catalog::Listing;
use crate::glue::Identity;

/// A bucket's own value comes before the common one.
fn setting<'a>(configuration: &'a Configuration, bucket: &str, key: &str) -> Option<&'a String> {
    configuration.get(&format!("fs.s3a.bucket.{bucket}.{key}")).or_else(|| configuration.get(&format!("fs.s3a.{key}")))
}

/// Keys in the environment alone name no file system.
pub fn is_configured(root: &str, configuration: &Configuration) -> bool {
    ["endpoint", "endpoint.region", "access.key"]
        .iter()
        .any(|key| setting(configuration, authority(root), key).is_some())
        || configuration.keys().any(|name| name.starts_with("AWS_ENDPOINT_URL"))
}

pub struct Bucket {
    name: String,
    /// None for AWS's own in the bucket's region.
    endpoint: Option<Url>,
    /// Has the keys, and no region yet.
    builder: AmazonS3Builder,
    http: Client,
    first: Regional,
    /// Set once the bucket has said that it is elsewhere.
    moved: OnceLock<Regional>,
}

struct Regional {
    region: String,
    url: String,
    store: AmazonS3,
}

/// Hands out a client that follows no redirect, since that could lead to a host which the user did not name.
#[derive(Debug)]
struct Connector(Client);

impl HttpConnector for Connector {
    fn connect(&self, _: &ClientOptions) -> object_store::Result<HttpClient> {
        Ok(HttpClient::new(self.0.clone()))
    }
}

impl Bucket {
    pub fn open(
        root: &str,
        configuration: &Configuration,
        identity: Option<Arc<Identity>>,
        timeout: Duration,
    ) -> Result<Self, String> {
        let name = authority(root);
        if name.is_empty() || !name.chars().all(|c| c.is_ascii_alphanumeric() || "._-".contains(c)) {
            return Err("that is no bucket's name".into());
        }
        let (endpoint, region) = place(name, configuration)?;
        crate::transport::cryptography();
        let http = Client::builder().redirect(Policy::none()).build().map_err(|error| error.to_string())?;
        let builder = with_keys(name, configuration, identity)?
            .with_bucket_name(name)
            .with_retry(RetryConfig { max_retries: 2, retry_timeout: timeout, ..RetryConfig::default() })
            .with_http_connector(Connector(http.clone()));
        let first = Regional::new(&builder, endpoint.as_ref(), region)?;
        Ok(Self { name: name.to_owned(), endpoint, builder, http, first, moved: OnceLock::new() })
    }

    pub async fn list(&self, path: &str) -> Result<Measured, Failure> {
        let prefix = Path::parse(path).map_err(|_| Failure::Missing)?;
        self.ask(async |store| measure(store, &prefix).await).await
    }

    pub async fn read(&self, path: &str, limit: u64) -> Result<Vec<u8>, Failure> {
        let path = Path::parse(path).map_err(|_| Failure::Missing)?;
        // Rights may differ from one table to the next, so a refusal says nothing of the rest of the bucket.
        let fetch = async |store: &AmazonS3| match store.get(&path).await {
            Ok(found) if found.meta.size > limit => Ok(Err(Failure::TooLarge)),
            Ok(found) => Ok(Ok(found.bytes().await?.into())),
            Err(object_store::Error::NotFound { .. }) => Ok(Err(Failure::Missing)),
            Err(object_store::Error::PermissionDenied { .. }) => Ok(Err(Failure::Forbidden)),
            Err(other) => Err(other),
        };
        self.ask(fetch).await?
    }

    /// Asks again in the bucket's own region, if that is another.
    async fn ask<T>(&self, work: impl AsyncFn(&AmazonS3) -> object_store::Result<T>) -> Result<T, Failure> {
        let asked = self.moved.get().unwrap_or(&self.first);
        let error = match work(&asked.store).await {
            Ok(answer) => return Ok(answer),
            Err(error) => error,
        };
        let Some(region) = self.other_region(asked, &error).await else { return Err(explain(&error)) };
        let moved = Regional::new(&self.builder, self.endpoint.as_ref(), region).map_err(Failure::Everywhere)?;
        let moved = self.moved.get_or_init(|| moved);
        work(&moved.store).await.map_err(|error| match may_be_wrong_region(&error) {
            true => Failure::Everywhere(format!("it is in {}; set fs.s3a.endpoint to that region's", moved.region)),
            false => explain(&error),
        })
    }

    /// S3 names a bucket's region in a header, even to a request that it refuses.
    async fn other_region(&self, asked: &Regional, error: &object_store::Error) -> Option<String> {
        if !may_be_wrong_region(error) {
            return None;
        }
        let answer = self.http.head(format!("{}/{}", asked.url, self.name)).send().await.ok()?;
        let region = answer.headers().get("x-amz-bucket-region")?.to_str().ok()?;
        (s3_region::is_name(region) && region != asked.region).then(|| region.to_owned())
    }
}

impl Regional {
    fn new(builder: &AmazonS3Builder, endpoint: Option<&Url>, region: String) -> Result<Self, String> {
        let url = endpoint.map_or(s3_region::aws_endpoint(&region), |it| it.as_str().trim_end_matches('/').to_owned());
        let builder =
            builder.clone().with_region(&region).with_allow_http(url.starts_with("http:")).with_endpoint(&url);
        Ok(Self { store: builder.build().map_err(|error| error.to_string())?, region, url })
    }
}

/// The endpoint, if one is chosen, and the region to try first. S3A's keys come before the variables.
fn place(bucket: &str, configuration: &Configuration) -> Result<(Option<Url>, String), String> {
    let own = |key: &str| setting(configuration, bucket, key).map(String::as_str).filter(|it| !it.is_empty());
    let variable = |names: [&str; 2]| names.iter().find_map(|name| configuration.get(*name)).map(String::as_str);
    let scheme = if own("connection.ssl.enabled") == Some("false") { "http" } else { "https" };
    let parse = |text: &str| Url::parse(&if text.contains("://") { text.into() } else { format!("{scheme}://{text}") });
    let endpoint = own("endpoint").or(variable(["AWS_ENDPOINT_URL_S3", "AWS_ENDPOINT_URL"])).map(parse).transpose();
    let endpoint = endpoint.map_err(|error| format!("its endpoint is no address ({error}); check fs.s3a.endpoint"))?;
    let in_endpoint = endpoint.as_ref().and_then(s3_region::of_endpoint);
    let region = own("endpoint.region")
        .or(own("endpoint").and(in_endpoint))
        .or(variable(["AWS_REGION", "AWS_DEFAULT_REGION"]))
        .or(in_endpoint)
        .unwrap_or(s3_region::FIRST_GUESS)
        .to_owned();
    if !s3_region::is_name(&region) {
        return Err("its region is no region's name; check fs.s3a.endpoint.region and AWS_REGION".into());
    }
    Ok((endpoint.filter(|it| !s3_region::is_central(it)), region))
}

fn with_keys(
    bucket: &str,
    configuration: &Configuration,
    identity: Option<Arc<Identity>>,
) -> Result<AmazonS3Builder, String> {
    let builder = AmazonS3Builder::new();
    let own = |key: &str| setting(configuration, bucket, key);
    let stored = own("access.key").zip(own("secret.key")).map(|keys| (keys, own("session.token")));
    let variable = |name: &str| configuration.get(name);
    let keys = stored.or_else(|| {
        Some((variable("AWS_ACCESS_KEY_ID").zip(variable("AWS_SECRET_ACCESS_KEY"))?, variable("AWS_SESSION_TOKEN")))
    });
    let provider = own("aws.credentials.provider").map_or("", String::as_str);
    Ok(match keys {
        Some(((id, secret), token)) => token
            .into_iter()
            .fold(builder.with_access_key_id(id).with_secret_access_key(secret), AmazonS3Builder::with_token),
        None if provider.contains("Anonymous") => builder.with_skip_signature(true),
        None if let Some(identity) = identity => builder.with_credentials(identity),
        // Without keys the client asks the machine's metadata service, so the configuration must have chosen that.
        None if provider.contains("Instance") => builder,
        None => return Err("there are no keys for it in fs.s3a.access.key or AWS_ACCESS_KEY_ID".into()),
    })
}

async fn measure(store: &AmazonS3, prefix: &Path) -> object_store::Result<Measured> {
    let (mut objects, mut all, mut visible) = (store.list(Some(prefix)), Listing::default(), Listing::default());
    while let Some(object) = objects.next().await.transpose()? {
        // Folders are marked by empty objects.
        if object.size > 0 {
            add_file(&mut all, object.size);
            if !object.location.parts().skip(prefix.parts().count()).any(|name| is_hidden(name.as_ref())) {
                add_file(&mut visible, object.size);
            }
        }
    }
    Ok(Measured { all: Some(all), visible: Some(visible) })
}

/// How a request failed.
enum Refusal {
    Status(StatusCode),
    /// S3 answers so, with no address, for a bucket of another region.
    BareRedirect,
    NoAnswer,
    NotS3,
}

impl Refusal {
    fn of(error: &object_store::Error) -> Self {
        let causes = || std::iter::successors(Some(error as &(dyn std::error::Error + 'static)), |it| it.source());
        match causes().find_map(|it| it.downcast_ref::<RetryError>()).map(RetryError::status) {
            Some(Some(status)) => Refusal::Status(status),
            _ if causes().any(|it| it.is::<HttpError>()) => Refusal::NoAnswer,
            Some(None) => Refusal::BareRedirect,
            None => Refusal::NotS3,
        }
    }
}

/// A signature for another region is a bad request.
fn may_be_wrong_region(error: &object_store::Error) -> bool {
    match Refusal::of(error) {
        Refusal::Status(status) => status.is_redirection() || status == StatusCode::BAD_REQUEST,
        Refusal::BareRedirect => true,
        Refusal::NoAnswer | Refusal::NotS3 => false,
    }
}

/// A refusal may quote the request with its key, so only its status is passed on.
fn explain(error: &object_store::Error) -> Failure {
    let unusable = |how: &str| format!("{how}; check fs.s3a.endpoint and fs.s3a.endpoint.region");
    Failure::Everywhere(match Refusal::of(error) {
        Refusal::Status(StatusCode::UNAUTHORIZED | StatusCode::FORBIDDEN) => "it refused the keys".into(),
        Refusal::Status(StatusCode::NOT_FOUND) => "there is no such bucket".into(),
        Refusal::Status(status) if status.is_server_error() => format!("it answered {status}; try again later"),
        Refusal::Status(status) => unusable(&format!("it answered {status}")),
        Refusal::BareRedirect => unusable("it is in another region"),
        Refusal::NoAnswer => unusable("it could not be reached"),
        Refusal::NotS3 => unusable("its answer is not S3's"),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// As `DefaultS3ClientFactory` has it in Hadoop 3.3 and 3.4. The variables are ours.
    #[test]
    fn a_named_region_beats_the_endpoint_s_and_that_beats_the_variable() {
        let (central, ireland) =
            (("fs.s3a.endpoint", "s3.amazonaws.com"), ("fs.s3a.endpoint", "s3.eu-west-1.amazonaws.com"));
        let (named, variable) = (("fs.s3a.bucket.lake.endpoint.region", "eu-north-1"), ("AWS_REGION", "sa-east-1"));
        for (keys, has_endpoint, region) in [
            (&[ireland, named, variable][..], true, "eu-north-1"),
            (&[ireland, variable], true, "eu-west-1"),
            (&[central, variable], false, "sa-east-1"),
            (&[], false, "us-east-1"),
        ] {
            let configuration = keys.iter().map(|&(key, value)| (key.to_owned(), value.to_owned())).collect();
            let place = place("lake", &configuration).unwrap();
            assert_eq!((place.0.is_some(), place.1.as_str()), (has_endpoint, region), "{keys:?}");
        }
    }
}
