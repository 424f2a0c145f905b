/* All that a conformance case needs. */
#ifndef HARNESS_HARNESS_H
#define HARNESS_HARNESS_H

#include "harness/case.h"
#include "harness/expect.h"
#include "harness/fixtures.h"
#include "harness/needs.h"
#include "harness/picture.h"

#endif
