//! S3 and its likes, with the keys of Hadoop's S3A connector or the `AWS_` variables.

use std::time::Duration;

use futures_util::StreamExt;
use object_store::aws::{AmazonS3, AmazonS3Builder};
use object_store::path::Path;
use object_store::{ObjectStore, RetryConfig};

use super::{Configuration, Failure, authority};
use crate::catalog::Listing;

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

pub fn open(root: &str, configuration: &Configuration, timeout: Duration) -> Result<AmazonS3, String> {
    let bucket = authority(root);
    if bucket.is_empty() || !bucket.chars().all(|c| c.is_ascii_alphanumeric() || "._-".contains(c)) {
        return Err("that is no bucket's name".into());
    }
    let own = |key: &str| setting(configuration, bucket, key);
    let either =
        |key: &str, variables: &[&str]| own(key).or_else(|| variables.iter().find_map(|name| configuration.get(*name)));
    let retry = RetryConfig { max_retries: 2, retry_timeout: timeout, ..RetryConfig::default() };
    let region = either("endpoint.region", &["AWS_REGION", "AWS_DEFAULT_REGION"]).map_or("us-east-1", String::as_str);
    let mut builder = AmazonS3Builder::new().with_bucket_name(bucket).with_region(region).with_retry(retry);
    if let Some(endpoint) = either("endpoint", &["AWS_ENDPOINT_URL_S3", "AWS_ENDPOINT_URL"]) {
        let scheme = if own("connection.ssl.enabled").is_some_and(|it| it == "false") { "http" } else { "https" };
        let url = if endpoint.contains("://") { endpoint.clone() } else { format!("{scheme}://{endpoint}") };
        builder = builder.with_allow_http(url.starts_with("http:")).with_endpoint(url);
    }
    let stored = own("access.key").zip(own("secret.key")).map(|keys| (keys, own("session.token")));
    let variable = |name: &str| configuration.get(name);
    let keys = stored.or_else(|| {
        Some((variable("AWS_ACCESS_KEY_ID").zip(variable("AWS_SECRET_ACCESS_KEY"))?, variable("AWS_SESSION_TOKEN")))
    });
    let provider = own("aws.credentials.provider").map_or("", String::as_str);
    builder = match keys {
        Some(((id, secret), token)) => token
            .into_iter()
            .fold(builder.with_access_key_id(id).with_secret_access_key(secret), AmazonS3Builder::with_token),
        None if provider.contains("Anonymous") => builder.with_skip_signature(true),
        // Without keys the client asks the machine's metadata service, so the configuration must have chosen that.
        None if provider.contains("Instance") => builder,
        None => return Err("there are no keys for it in fs.s3a.access.key or AWS_ACCESS_KEY_ID".into()),
    };
    crate::transport::cryptography();
    builder.build().map_err(|error| error.to_string())
}

pub async fn list(bucket: &AmazonS3, path: &str) -> Result<Listing, Failure> {
    let (mut objects, mut listing) =
        (bucket.list(Some(&Path::parse(path).map_err(|_| Failure::Here)?)), Listing::default());
    while let Some(object) = objects.next().await {
        // A refusal may quote the request with its key, so only its status is passed on.
        let object = object.map_err(|error| match error.to_string() {
            text if text.contains("403") || text.contains("401") => Failure::Everywhere("it refused the keys".into()),
            text if text.contains("404") => Failure::Everywhere("there is no such bucket".into()),
            _ => {
                Failure::Everywhere("it could not be reached; check fs.s3a.endpoint and fs.s3a.endpoint.region".into())
            }
        })?;
        // Folders are marked by empty objects.
        listing = Listing {
            bytes: listing.bytes.saturating_add(object.size as i64),
            files: listing.files + i64::from(object.size > 0),
        };
    }
    Ok(listing)
}
