//! The ways in which a server and our settings can disagree, each with its remedy.

#[derive(Debug, thiserror::Error)]
pub enum Mismatch {
    #[error("this is another Thrift service, and looks like HiveServer2's port; the metastore's is usually 9083")]
    OtherService,
    #[error("this server speaks HTTP; write its address like http://HOST:PORT/metastore")]
    SpeaksHttp,
    #[error("this server does not speak HTTP; write its address like thrift://HOST:PORT")]
    LacksHttp,
    #[error("this server speaks TLS; give --ca-file, or set hive.metastore.use.SSL=true, or write https:// for HTTP")]
    SpeaksTls,
    #[error(
        "this server does not speak TLS, and hivetune does not fall back; check the port, and hive.metastore.use.SSL"
    )]
    LacksTls,
    #[error(
        "this server wants Kerberos; run kinit, and point HIVE_CONF_DIR at your hive-site.xml or set \
        hive.metastore.sasl.enabled=true"
    )]
    WantsKerberos,
    #[error(
        "this server wants a password; give --user and HIVETUNE_PASSWORD{}",
        if *.may_be_hiveserver { ". HiveServer2's port answers so too; the metastore's is usually 9083" } else { "" }
    )]
    WantsPassword { may_be_hiveserver: bool },
    #[error("this server takes no login, and hivetune does not fall back; check the address, or leave the login out")]
    TakesNoLogin,
    #[error("this server needs {}", .0.join(" and "))]
    NeedsSettings(Vec<String>),
    #[error("this metastore is too old to have catalogs; leave the catalog out")]
    LacksCatalogs,
    /// A login or a certificate was turned down, for this reason.
    #[error("{0}")]
    Denied(String),
}

impl Mismatch {
    /// Knows another protocol by the first bytes of its answer.
    pub(super) fn of_answer(answer: &[u8]) -> Option<Self> {
        match answer {
            [b'H', b'T', b'T', b'P', ..] => Some(Self::SpeaksHttp),
            [0x15, 0x03, ..] => Some(Self::SpeaksTls),
            _ => None,
        }
    }
}
