/// It saves a third of an audit's own processor time.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    // Freed memory goes back at once, or each connection would keep the room of its largest reply.
    // SAFETY: the call takes no pointers, and no other thread runs yet.
    unsafe { libmimalloc_sys::mi_option_set(libmimalloc_sys::mi_option_purge_delay, 0) };
    hivetune::main()
}
