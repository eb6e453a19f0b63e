// Each function of src/rejected that cannot work is named in an error of its own, and no other function is.
def errors = new File(basedir, 'build.log').text.findAll(/error: (@\w+) function (.+?\(\) is \w+)/) {
    all, annotation, cause -> annotation + ' ' + cause
}
assert errors.toSet() == [
    '@Async Suspending.load() is suspend',
    '@Scheduled Suspending.refresh() is suspend',
    '@Async Mangled.take() is hidden',
    '@Scheduled Mangled.attempt() is hidden',
    '@Async Mangled.give() is hidden',
    '@Scheduled Unnamable.nightly job() is hidden',
    '@Async Unnamable.native() is hidden',
    '@Async Unnamable.synthetic() is hidden',
    '@Async Unnamable.inlined() is hidden',
    '@Async Covered.find() is hidden',
    '@Scheduled RejectedKt.top level() is hidden',
].toSet()
