fn main() -> std::process::ExitCode {
    // glibc gives each thread a heap of its own, so each connection would keep the room of its largest reply.
    // SAFETY: the call takes no pointers, and no other thread runs yet.
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    unsafe {
        libc::mallopt(libc::M_ARENA_MAX, 1)
    };
    hivetune::main()
}
