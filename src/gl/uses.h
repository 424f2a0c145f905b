/* The objects that must go when a view or a sampler does. One leaves a list without a search. */
#ifndef GSO_GL_USES_H
#define GSO_GL_USES_H

/* It lies in its `user`. */
typedef struct gso_gl_use {
    void *user;
    struct gso_gl_use *next, **link;
} gso_gl_use;

static inline void gso_gl_add_use(gso_gl_use **list, gso_gl_use *use, void *user) {
    *use = (gso_gl_use){user, *list, list};
    if (use->next) {
        use->next->link = &use->next;
    }
    *list = use;
}

static inline void gso_gl_remove_use(const gso_gl_use *use) {
    *use->link = use->next;
    if (use->next) {
        use->next->link = use->link;
    }
}

#endif
