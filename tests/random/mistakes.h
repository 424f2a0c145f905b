/*
 * Steps that make bad calls. The model is left as it is, so any effect of one shows as a
 * difference later. Each step makes a few of the calls that it lists.
 */
#ifndef RANDOM_MISTAKES_H
#define RANDOM_MISTAKES_H

#include "steps.h"

/* Announces the call, if it is one of those to be made this time. */
bool is_chosen(gesso_error_code code, const char *call);

/* For a call that returns false or zero when it fails, and for one that returns nothing. */
#define REFUSED(code, call) REFUSED_AS(code, #call, call)
#define IGNORED(code, call) REFUSED_AS(code, #call, ((call), false))
#define REFUSED_AS(code, text, call) (is_chosen(code, text) ? check_refusal(call) : (void)0)

/* Short forms, which a transcript shows as they are written. */
#define BYTES(size) ((gesso_bytes){spare_bytes, (size)})
#define OUTPUT(size) ((gesso_output){spare_bytes, (size)})
#define NO_DATA_OF(size) ((gesso_bytes){NULL, (size)})
#define DESC(type, ...) (&(gesso_##type##_desc){__VA_ARGS__})
#define RANGE(buffer, offset, size) ((gesso_buffer_range){(buffer), (offset), {(size), false}})

enum { SPARE_BYTES = 4096 };

/* Not zero, so that a write that was not refused shows. */
extern uint8_t spare_bytes[SPARE_BYTES];

/* A value past the last of an enum that has `count`. */
uint32_t outside(uint32_t count);
/* So large that adding to it, or taking it as signed, may overflow. */
uint32_t huge_count(void);
size_t huge_size(void);

/* bad_handles.c */
void use_bad_handles(void);
void bind_bad_handles(void);
void call_from_another_thread(void);
/* This one shuts the device down first. */
void call_without_device(void);

/* bad_descs.c */
void describe_badly(void);

/* bad_transfers.c */
void transfer_badly(void);

/* bad_records.c */
void record_badly(void);

/* bad_order.c */
void call_out_of_order(void);

/* loss.c */
void lose_device(void);

#endif
