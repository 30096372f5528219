       01  SEGMENT-REC.
           05  REC-TYPE         PIC X.
           05  POL-NO           PIC X(8).
           05  AUTO-PART.
               10  PLATE        PIC X(9).
           05  DRIVER-PART REDEFINES AUTO-PART.
               10  LICENCE      PIC X(9).
           05  TRAILER REDEFINES AUTO-PART.
               10  REC-COUNT    PIC 9(9).
