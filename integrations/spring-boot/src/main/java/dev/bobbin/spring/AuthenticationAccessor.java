package dev.bobbin.spring;

import io.micrometer.context.ThreadLocalAccessor;
import org.jspecify.annotations.Nullable;
import org.springframework.security.core.Authentication;
import org.springframework.security.core.context.SecurityContext;
import org.springframework.security.core.context.SecurityContextHolder;

/** Gives a task its own security context. The caller's is mutable, and a logout empties it while the task still waits. */
final class AuthenticationAccessor implements ThreadLocalAccessor<Authentication> {
    @Override
    public Object key() {
        return Authentication.class;
    }

    @Override
    public @Nullable Authentication getValue() {
        return SecurityContextHolder.getContext().getAuthentication();
    }

    @Override
    public void setValue(Authentication authentication) {
        SecurityContext context = SecurityContextHolder.createEmptyContext();
        context.setAuthentication(authentication);
        SecurityContextHolder.setContext(context);
    }

    @Override
    public void setValue() {
        SecurityContextHolder.clearContext();
    }
}
