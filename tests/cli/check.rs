//! `hivetune check`
