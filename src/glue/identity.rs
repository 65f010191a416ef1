//! Credentials from AWS's usual chain: the variables, a profile, SSO, a web identity, the container or the instance.
//!
//! A profile's `credential_process` is left out, since hivetune runs nothing that it reads.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use bytes::Bytes;
use object_store::aws::AwsCredential;
use reqsign_aws_v4::{
    Credential, DefaultCredentialProvider, IMDSv2RegionProvider, PayloadHash, RequestSigner, SharedConfig,
};
use reqsign_core::{Context, Error, FileRead, HttpSend, SignRequest, Signer, Sleep, StaticEnv, hash};
use reqsign_crypto_rustcrypto::RustCryptoProvider;
use reqwest::Client;
use reqwest::redirect::Policy;

use crate::base::lock;

/// The instance's metadata service answers at once where there is one.
const CONNECT_TIMEOUT: Duration = Duration::from_secs(2);

#[derive(Debug)]
pub struct Identity {
    context: Context,
    /// It keeps the credentials until they are about to expire.
    signer: Mutex<Signer<Credential>>,
}

/// What the chain needs of this machine.
#[derive(Clone, Debug)]
struct Machine(Client);

impl FileRead for Machine {
    async fn file_read(&self, path: &str) -> reqsign_core::Result<Vec<u8>> {
        Ok(std::fs::read(path)?)
    }
}

impl HttpSend for Machine {
    async fn http_send(&self, request: http::Request<Bytes>) -> reqsign_core::Result<http::Response<Bytes>> {
        let exchange = async {
            let response = self.0.execute(request.try_into()?).await?;
            let (status, headers) = (response.status(), response.headers().clone());
            let mut whole = http::Response::new(response.bytes().await?);
            (*whole.status_mut(), *whole.headers_mut()) = (status, headers);
            Ok(whole)
        };
        exchange.await.map_err(|error: reqwest::Error| Error::unexpected("a request failed").with_source(error))
    }
}

impl Sleep for Machine {
    async fn sleep(&self, duration: Duration) -> reqsign_core::Result<()> {
        tokio::time::sleep(duration).await;
        Ok(())
    }
}

impl Identity {
    pub fn new(environment: &[(String, String)], timeout: Duration) -> reqwest::Result<Self> {
        crate::transport::cryptography();
        let http = Client::builder().redirect(Policy::none()).connect_timeout(CONNECT_TIMEOUT).timeout(timeout);
        let machine = Machine(http.build()?);
        let envs: HashMap<String, String> = environment.iter().filter(|it| !it.1.is_empty()).cloned().collect();
        let context = Context::new()
            .with_env(StaticEnv { home_dir: envs.get("HOME").map(Into::into), envs })
            .with_crypto(RustCryptoProvider::new())
            .with_file_read(machine.clone())
            .with_http_send(machine.clone())
            .with_sleep(machine);
        Ok(Self { signer: Mutex::new(signer(&context)), context })
    }

    /// From the variables, the profile, or else the instance.
    pub async fn region(&self) -> Option<String> {
        SharedConfig::new().with_imds(IMDSv2RegionProvider::new()).resolve_region(&self.context).await.ok()?
    }

    /// Goes through the chain again before the next request.
    pub fn renew(&self) {
        *lock(&self.signer) = signer(&self.context);
    }

    /// False if there are no credentials. The chain's own messages may quote a file of keys, so they are dropped.
    pub async fn sign(&self, request: &mut http::request::Parts, body: &[u8], region: &str) -> bool {
        let signed = async {
            let credential = self.credential().await?;
            request.extensions.insert(PayloadHash::new(hash::hex_sha256(self.context.crypto_provider()?, body)?)?);
            RequestSigner::new("glue", region).sign_request(&self.context, request, Some(&credential), None).await
        };
        signed.await.is_ok()
    }

    async fn credential(&self) -> reqsign_core::Result<Credential> {
        let signer = lock(&self.signer).clone();
        signer.credential_for(None).await
    }
}

/// It serves only to find and keep credentials, so its own service and region are of no account.
fn signer(context: &Context) -> Signer<Credential> {
    let chain = DefaultCredentialProvider::builder().no_process().build();
    Signer::new(context.clone(), chain, RequestSigner::new("glue", ""))
}

/// The tables of a Glue catalog are in S3, which the same credentials open.
#[async_trait::async_trait]
impl object_store::CredentialProvider for Identity {
    type Credential = AwsCredential;

    async fn get_credential(&self) -> object_store::Result<Arc<AwsCredential>> {
        let missing = |_| object_store::Error::Generic { store: "S3", source: "there are no credentials".into() };
        let Credential { access_key_id, secret_access_key, session_token, .. } =
            self.credential().await.map_err(missing)?;
        Ok(Arc::new(AwsCredential { key_id: access_key_id, secret_key: secret_access_key, token: session_token }))
    }
}
