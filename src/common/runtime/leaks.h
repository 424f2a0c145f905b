/* What the program left for gesso_shutdown to destroy. */
#ifndef GSO_LEAKS_H
#define GSO_LEAKS_H

/* Reports each object that has a label, and counts the others by kind. */
void gso_report_leaks(void);

#endif
