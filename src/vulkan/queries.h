/* Occlusion and timestamp queries, handed out from pools that last as long as the device. */
#ifndef GSO_VK_QUERIES_H
#define GSO_VK_QUERIES_H

void gso_vk_destroy_query_pools(void);

#endif
