/* Command buffers and their way to the queue. */
#ifndef GSO_VK_SUBMIT_H
#define GSO_VK_SUBMIT_H

#include "context.h"

/* What a submission that shows windows waits for and signals: `count` of each. */
typedef struct gso_vk_semaphores {
    uint32_t count;
    const VkSemaphoreSubmitInfo *waits, *signals;
} gso_vk_semaphores;

/* Room that one huge frame took is given back once so many submissions have not needed it. */
enum { GSO_VK_IDLE_SUBMISSIONS = 32 };

bool gso_vk_start_submissions(void);
void gso_vk_stop_submissions(void);

/* Below GSO_VK_SLOTS. What the slot's last submission used is free, for that one has finished. */
uint32_t gso_vk_current_slot(void);

bool gso_vk_check_not_lost(void);

/* Sends what is recorded so far, at most once a submission, so that it waits for no semaphore. */
bool gso_vk_send_ahead(void);
bool gso_vk_send(uint64_t serial, gso_vk_semaphores semaphores);

#endif
