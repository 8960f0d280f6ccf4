//! Shares a pass over a large file among the threads that a caller has allowed.

/// What `work` makes of each share of `items`, in order. This thread does the first, and any for
/// which no other could be started.
pub(crate) fn share<I: Sync, T: Send>(
    items: &[I],
    threads: usize,
    work: impl Fn(&[I]) -> T + Sync,
) -> Vec<T> {
    let (mut shares, work) = (items.chunks(items.len().div_ceil(threads).max(1)), &work);
    let own = shares.next().unwrap_or_default();
    std::thread::scope(|scope| {
        let helpers: Vec<_> = shares
            .map(|share| {
                (share, std::thread::Builder::new().spawn_scoped(scope, move || work(share)))
            })
            .collect();
        let others = helpers.into_iter().map(|(share, helper)| {
            helper.ok().and_then(|helper| helper.join().ok()).unwrap_or_else(|| work(share))
        });
        [work(own)].into_iter().chain(others).collect()
    })
}
