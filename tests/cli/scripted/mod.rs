//! A metastore on loopback whose every reply a test can spoil. It is for faults only: the live tests judge what the
//! real one says. Unspoilt, it has the calls of Hive 3.1 and one database, `db`.

mod wire;

use std::io::{self, BufReader, Read, Write};
use std::net::TcpListener;
use std::sync::{Arc, Mutex};
use std::thread;

use rustls::{ServerConfig, ServerConnection, StreamOwned};
use thrift::protocol::{TBinaryInputProtocol, TInputProtocol, TType};
use wire::{Value, fields, text, texts};

use crate::support::{Output, run};

pub const TABLES: &str = "get_table_objects_by_name_req";
pub const PARTITIONS: &str = "get_partitions_by_names";

/// Tables `t0`, `t1` and so on, each with partitions `p=0`, `p=1` and so on, of one row each.
#[derive(Clone, Default)]
pub struct Warehouse {
    pub tables: usize,
    pub partitions: usize,
    pub location: String,
    /// Of every table.
    pub parameters: Vec<(&'static str, String)>,
    pub partition_limit: Option<usize>,
    pub tls: Option<Arc<ServerConfig>>,
}

#[derive(Clone, Debug)]
pub struct Call {
    pub method: String,
    /// The tables that it is about.
    pub tables: Vec<String>,
    /// The tables or partitions that it asks for, or that it would be told the names of.
    pub names: Vec<String>,
    /// How many calls of this method came before.
    pub earlier: usize,
}

pub enum Reply {
    Usual,
    /// As if there were only these of the call's names.
    Only(Vec<String>),
    /// Java's `null`.
    Empty,
    Refusal,
    UnknownMethod,
    Stall,
    HangUp,
    /// The first half of the usual reply, and then it hangs up.
    CutOff,
    /// These bytes after the envelope.
    Body(Vec<u8>),
}

pub struct Server {
    pub port: u16,
    calls: Arc<Mutex<Vec<Call>>>,
}

type Script = dyn Fn(&Call) -> Reply + Send + Sync;

impl Server {
    /// It serves until the tests end.
    pub fn start(warehouse: Warehouse, script: impl Fn(&Call) -> Reply + Send + Sync + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let server = Self { port: listener.local_addr().unwrap().port(), calls: Arc::default() };
        let shared = Arc::new((warehouse, script, server.calls.clone()));
        thread::spawn(move || {
            for socket in listener.incoming().flatten() {
                let shared = shared.clone();
                socket.set_nodelay(true).unwrap();
                thread::spawn(move || {
                    let (warehouse, script, calls) = &*shared;
                    match warehouse.tls.clone().map(|config| ServerConnection::new(config).unwrap()) {
                        Some(tls) => warehouse.serve(StreamOwned::new(tls, socket), script, calls),
                        None => warehouse.serve(socket, script, calls),
                    }
                });
            }
        });
        server
    }

    pub fn run(&self, args: &[&str]) -> Output {
        run(&[args, &[&format!("--metastore=thrift://127.0.0.1:{}", self.port)]].concat())
    }

    /// How many names each call of this method asked for.
    pub fn batches(&self, method: &str) -> Vec<usize> {
        self.calls.lock().unwrap().iter().filter(|call| call.method == method).map(|call| call.names.len()).collect()
    }
}

impl Warehouse {
    pub fn of(tables: usize, partitions: usize) -> Self {
        Self { tables, partitions, ..Self::default() }
    }

    fn serve(&self, stream: impl Read + Write, script: &Script, calls: &Mutex<Vec<Call>>) -> thrift::Result<()> {
        let mut stream = BufReader::new(stream);
        loop {
            let mut input = TBinaryInputProtocol::new(&mut stream, true);
            let header = input.read_message_begin()?;
            let arguments = Value::read(&mut input, TType::Struct)?;
            let mut call = self.call(&header.name, &arguments);
            {
                let mut calls = calls.lock().unwrap();
                call.earlier = calls.iter().filter(|it| it.method == call.method).count();
                calls.push(call.clone());
            }
            let message = |kind: u8, body: Vec<u8>| {
                [vec![0x80, 1, 0, kind], text(&header.name).bytes(), header.sequence_number.to_be_bytes().into(), body]
                    .concat()
            };
            let unknown = || message(3, fields([(2, Value::Number(1))]).bytes());
            let usual =
                |names: &[String]| self.result(&call.method, names).map_or_else(unknown, |it| message(2, it.bytes()));
            let bytes = match script(&call) {
                Reply::Usual => usual(&call.names),
                Reply::Only(names) => usual(&names),
                Reply::Empty => message(2, fields([]).bytes()),
                Reply::Refusal => message(2, fields([(9, fields([(1, text("not today"))]))]).bytes()),
                Reply::UnknownMethod => unknown(),
                Reply::Body(body) => message(2, body),
                Reply::Stall => return Ok(io::copy(&mut stream, &mut io::sink()).map(drop)?),
                Reply::HangUp => return Ok(()),
                Reply::CutOff => {
                    let whole = usual(&call.names);
                    return Ok(stream.get_mut().write_all(&whole[..whole.len() / 2])?);
                }
            };
            stream.get_mut().write_all(&bytes)?;
        }
    }

    fn call(&self, method: &str, arguments: &Value) -> Call {
        let numbered = |start: &str, count: usize| (0..count).map(|at| format!("{start}{at}")).collect();
        let at = |path: &[i16]| arguments.strings(path);
        let (tables, names) = match method {
            "get_config_value" => (Vec::new(), at(&[1])),
            "get_all_tables" => (Vec::new(), numbered("t", self.tables)),
            TABLES | "get_table_req" => (at(&[1, 2]), at(&[1, 2])),
            "get_table_objects_by_name" | "get_table" | "get_fields" => (at(&[2]), at(&[2])),
            "get_partition_names" => (at(&[2]), numbered("p=", self.partitions)),
            PARTITIONS => (at(&[2]), at(&[3])),
            _ => Default::default(),
        };
        Call { method: method.to_owned(), tables, names, earlier: 0 }
    }

    /// None for a method that it lacks.
    fn result(&self, method: &str, names: &[String]) -> Option<Value> {
        let tables = || Value::List(names.iter().map(|name| self.table(name)).collect());
        let value = match (method, names) {
            ("getVersion", _) => text("3.0"),
            ("get_metastore_db_uuid", _) => text("id"),
            ("get_config_value", [key]) => match self.partition_limit {
                Some(limit) if key == "hive.metastore.limit.partition.request" => text(&limit.to_string()),
                _ => return Some(fields([])),
            },
            ("get_all_tables" | "get_partition_names", _) => texts(names),
            ("get_database", _) => fields([(1, text("db"))]),
            ("get_table_req" | "get_table", []) => return Some(fields([(2, fields([(1, text("no such table"))]))])),
            ("get_table_req", [name]) => fields([(1, self.table(name))]),
            ("get_table", [name]) => self.table(name),
            (TABLES, _) => fields([(1, tables())]),
            ("get_table_objects_by_name", _) => tables(),
            (PARTITIONS, _) => Value::List(names.iter().map(|name| partition(name)).collect()),
            ("get_table_statistics_req" | "get_partitions_statistics_req" | "get_aggr_stats_for", _) => fields([]),
            ("get_primary_keys" | "get_foreign_keys", _) => fields([]),
            ("get_unique_constraints" | "get_not_null_constraints", _) => fields([]),
            _ => return None,
        };
        Some(fields([(0, value)]))
    }

    fn table(&self, name: &str) -> Value {
        let column = |name: &str| fields([(1, text(name)), (2, text("int"))]);
        let storage = fields([
            (1, Value::List(vec![column("id")])),
            (2, text(&self.location)),
            (7, fields([(2, text("SerDe"))])),
        ]);
        fields([
            (1, text(name)),
            (2, text("db")),
            (7, storage),
            (8, Value::List((self.partitions > 0).then(|| column("p")).into_iter().collect())),
            (9, Value::Map(self.parameters.clone())),
            (12, text("MANAGED_TABLE")),
        ])
    }
}

fn partition(name: &str) -> Value {
    fields([(1, texts(&[name.replace("p=", "")])), (7, Value::Map(vec![("numRows", "1".into())]))])
}
