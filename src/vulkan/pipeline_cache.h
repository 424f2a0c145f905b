/* The driver's compiled pipelines, kept between runs if the program named a folder. */
#ifndef GSO_VK_PIPELINE_CACHE_H
#define GSO_VK_PIPELINE_CACHE_H

/* Sets gso_vk.pipeline_cache, or leaves it null: the cache only saves time, so nothing fails. */
void gso_vk_open_pipeline_cache(void);
/* Stores it, if it has changed. */
void gso_vk_close_pipeline_cache(void);

#endif
