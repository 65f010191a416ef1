//! How to reach Glue, from the keys of Hive's client for it and AWS's variables.

use reqwest::Url;

use super::keys::Keys;
use super::options::Access;
use super::refusal::{refuse, withhold};
use crate::glue::Options;
use crate::session::Result;
use crate::transport::Endpoint;

pub const SCHEME: &str = "glue://";

impl Keys<'_> {
    /// EMR sets this beside `hive.metastore.uris`, which Hive then does not use.
    pub fn choose_glue(&self) -> bool {
        let names = ["hive.metastore.client.factory.class", "hive.imetastoreclient.factory.class"];
        self.first_of(names.map(String::from)).is_some_and(|class| class.contains("AWSGlue"))
    }
}

impl Access {
    /// `region` is empty if the address has none.
    pub(super) fn glue(&self, region: &str, keys: &Keys) -> Result<Options> {
        let setting = |key: &str| keys.first_of([key.to_owned()]);
        let configured = setting("aws.glue.endpoint");
        if configured.is_some() && self.withholds_secrets {
            return withhold("a request with your AWS credentials");
        }
        let endpoint = configured.or(keys.variable("AWS_ENDPOINT_URL_GLUE")).or(keys.variable("AWS_ENDPOINT_URL"));
        let region = Some(region.trim_end_matches('/').to_lowercase()).filter(|it| !it.is_empty());
        Ok(Options {
            region: region.or(setting("aws.region")),
            endpoint: endpoint.map(|text| self.glue_endpoint(&text)).transpose()?,
            catalog: self.catalog.clone().or(keys.get("glue.catalogid")),
            timeout: self.timeout,
            connections: self.connections,
        })
    }

    fn glue_endpoint(&self, text: &str) -> Result<Url> {
        let url = Url::parse(&if text.contains("://") { text.to_owned() } else { format!("https://{text}") }).ok();
        let Some(url) = url.filter(|it| ["http", "https"].contains(&it.scheme()) && it.username().is_empty()) else {
            return refuse("Glue's endpoint is no address; check aws.glue.endpoint and AWS_ENDPOINT_URL");
        };
        let is_near = url.as_str().parse().is_ok_and(|it: Endpoint| it.is_loopback());
        if url.scheme() == "http" && !is_near && !self.allows_cleartext {
            return refuse(
                "Glue's endpoint has no TLS, and requests carry your AWS token; write https://, or give --allow-cleartext",
            );
        }
        Ok(url)
    }
}
